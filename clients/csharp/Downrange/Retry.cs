using System;
using System.Diagnostics;
using System.IO;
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
        // Milliseconds. The timed pause is short, so that a daemon which is back is soon found.
        const int FirstPause = 20, LongestPause = 1000, LongestTimedPause = 250;
        // One slow attempt, such as an upload's, may take all of the time.
        const int LeastTimedAttempts = 4;

        readonly int attempts;
        readonly TimeSpan duration;
        readonly long began;
        int failures;
        bool mayHaveRun;

        /// <summary>For so many `attempts` or, if that is 0, for the `duration`.</summary>
        public Retry(int attempts, TimeSpan duration) : this()
        {
            this.attempts = attempts;
            this.duration = duration;
            began = Stopwatch.GetTimestamp();
        }

        public static bool IsBroken(Exception error) =>
            error is IOException || error is SocketException;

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
            TimeSpan asked = (transport as HttpCall)?.RetryAfter ?? TimeSpan.Zero;
            if (error is ProblemException problem)
                problem.RetryAfter = asked;
            failures++;
            if (!barred && !IsOver(asked))
            {
                Pause(asked, (error as ProblemException)?.Code == "draining");
                return true;
            }
            // A refusal says "nothing ran", which is not known once an attempt went unanswered.
            if (refused && !mayHaveRun)
                return false;
            throw new NoAnswerException(transport.Url, error, mayHaveRun);
        }

        bool IsOver(TimeSpan asked)
        {
            if (attempts > 0)
                return failures >= attempts || asked > duration;
            double spent = (double)(Stopwatch.GetTimestamp() - began) / Stopwatch.Frequency;
            return spent + asked.TotalSeconds >= duration.TotalSeconds &&
                   (asked > TimeSpan.Zero || failures >= LeastTimedAttempts);
        }

        void Pause(TimeSpan asked, bool isDraining)
        {
            int longest = attempts > 0 ? LongestPause : LongestTimedPause;
            int pause = Math.Min(FirstPause << Math.Min(failures - 1, 16), longest);
            // The proxy needs a second to notice a drain, and to choose another node.
            if (isDraining && asked == TimeSpan.Zero)
                pause = longest;
            int jittered = new Random(Guid.NewGuid().GetHashCode()).Next(pause / 2, pause);
            Thread.Sleep((int)Math.Min(asked.TotalMilliseconds + jittered, int.MaxValue));
        }
    }
}
