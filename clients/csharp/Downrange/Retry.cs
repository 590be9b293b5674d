using System;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Threading;

namespace Downrange
{
    /// <summary>Holds a request that is safe to repeat: a query, or a change under a key.</summary>
    interface ITransport
    {
        string Url { get; }

        /// <summary>Whether the latest attempt may have reached the daemon.</summary>
        bool RequestLeft { get; }

        /// <summary>Makes one attempt. The answer is valid until the next.</summary>
        ArraySegment<byte> Exchange();

        void Close();
    }

    /// <summary>When a call is tried again, and what is thrown in the end.</summary>
    struct Retry
    {
        const int FirstPause = 20, LongestPause = 1000; // Milliseconds.

        readonly int attempts;
        int failures;
        bool mayHaveRun;

        public Retry(int attempts) : this()
        {
            this.attempts = attempts;
        }

        public static bool IsBroken(Exception error) =>
            error is IOException || error is SocketException || error is WebException;

        /// <summary>Tidies up after a failed attempt, and notes whether it may have run.</summary>
        public void Note(ITransport transport, Exception error)
        {
            // After a 503, the next connection may reach the daemon's successor.
            if (!(error is ProblemException) || error is UnavailableException)
                transport.Close();
            // A 502 or 504 is the proxy's, which passed the request on.
            mayHaveRun |= error is UnavailableException refusal
                ? refusal.Status != 503
                : (IsBroken(error) || error is ProtocolException) && transport.RequestLeft;
        }

        /// <summary>Waits and returns true, or returns false if `error` should stand.</summary>
        public bool After(ITransport transport, Exception error)
        {
            bool barred = error is TlsException || error is UnauthorizedException ||
                          error is ForbiddenException;
            bool refused = barred || error is BusyException || error is UnavailableException;
            Note(transport, error);
            if (!refused && !IsBroken(error))
                return false;
            if (!barred && ++failures < attempts)
            {
                int pause = Math.Min(FirstPause << Math.Min(failures - 1, 16), LongestPause);
                // The proxy needs a second to notice a drain, and to choose another node.
                if ((error as ProblemException)?.Code == "draining")
                    pause = LongestPause;
                Thread.Sleep(new Random(Guid.NewGuid().GetHashCode()).Next(pause / 2, pause));
                return true;
            }
            // A refusal says "nothing ran", which is not known once an attempt went unanswered.
            if (refused && !mayHaveRun)
                return false;
            throw new NoAnswerException(transport.Url, error, mayHaveRun);
        }
    }
}
