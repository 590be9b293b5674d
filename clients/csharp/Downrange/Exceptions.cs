using System;

namespace Downrange
{
    /// <summary>A failed call. A game outcome, such as an empty gun, is a reply instead.</summary>
    public abstract class DownrangeException : Exception
    {
        internal DownrangeException(string message, Exception cause) : base(message, cause) { }

        /// <summary>The idempotency key that the call carried, or null.</summary>
        public string Key { get; internal set; }
    }

    /// <summary>Every attempt ended without the call's answer.</summary>
    public sealed class NoAnswerException : DownrangeException
    {
        internal NoAnswerException(string url, Exception cause, bool mayHaveRun) : base(
            $"no Downrange daemon answers at {url} ({cause.Message}). " +
            (mayHaveRun ? "The request may have run." : "Is downranged running there? " +
                "Its `ready` line has one address for HTTP and another for nng."), cause)
        {
            MayHaveRun = mayHaveRun;
        }

        /// <summary>False if the request never left. If true, repeat it only with Key.</summary>
        public bool MayHaveRun { get; }
    }

    /// <summary>One side does not trust the other, or the peer has no TLS. Nothing ran.</summary>
    public sealed class TlsException : DownrangeException
    {
        internal TlsException(string url, string why, Exception cause)
            : base($"TLS with {url} failed: {why ?? cause.GetBaseException().Message}", cause) { }
    }

    /// <summary>The peer said something that no Downrange daemon says.</summary>
    public sealed class ProtocolException : DownrangeException
    {
        internal ProtocolException(string message, Exception cause = null)
            : base(message, cause) { }
    }

    /// <summary>A refusal. A code with no class of its own arrives as this one.</summary>
    public class ProblemException : DownrangeException
    {
        readonly ProblemDetails problem;

        internal ProblemException(ProblemDetails problem) : base(
            $"{problem.Detail} ({problem.Status} {problem.Code}" +
            (string.IsNullOrEmpty(problem.Pointer) ? ")" : $" at {problem.Pointer})"), null)
        {
            this.problem = problem;
        }

        /// <summary>The HTTP status, over nng too.</summary>
        public int Status => (int)problem.Status;

        /// <summary>What a program should test, such as `not_found`.</summary>
        public string Code => problem.Code;

        /// <summary>The code in words.</summary>
        public string Title => problem.Title;

        /// <summary>What was wrong with this request.</summary>
        public string Detail => problem.Detail;

        /// <summary>The JSON Pointer of the field at fault, or null.</summary>
        public string Pointer => problem.Pointer;

        /// <summary>How long an HTTP answer's `Retry-After` asked to wait, or zero.</summary>
        public TimeSpan RetryAfter { get; internal set; }

        internal static ProblemException From(ProblemDetails problem)
        {
            switch (problem.Code)
            {
                case "exists": return new ExistsException(problem);
                case "changed": return new ChangedException(problem);
                case "replaced": return new ReplacedException(problem);
                case "unavailable": return new UnavailableException(problem);
                case "time_reversed": return new TimeReversedException(problem);
                case "answer_expired": return new AnswerExpiredException(problem);
                case "busy": return new BusyException(problem);
                case "over_limit": return new OverLimitException(problem);
            }
            switch (problem.Status)
            {
                case 400: return new MalformedException(problem);
                case 401: return new UnauthorizedException(problem);
                case 403: return new ForbiddenException(problem);
                case 404: return new NotFoundException(problem);
                case 413: return new TooLargeException(problem);
                case 421: return new MisdirectedException(problem);
                case 422: return new InvalidException(problem);
                case 503: return new UnavailableException(problem);
                default: return new ProblemException(problem);
            }
        }
    }

    /// <summary>400: the request could not be read.</summary>
    public sealed class MalformedException : ProblemException
    {
        internal MalformedException(ProblemDetails problem) : base(problem) { }
    }

    /// <summary>401: the token is missing or unknown.</summary>
    public sealed class UnauthorizedException : ProblemException
    {
        internal UnauthorizedException(ProblemDetails problem) : base(problem) { }
    }

    /// <summary>403: the token does not allow this.</summary>
    public sealed class ForbiddenException : ProblemException
    {
        internal ForbiddenException(ProblemDetails problem) : base(problem) { }
    }

    /// <summary>404: no such world, level or method.</summary>
    public sealed class NotFoundException : ProblemException
    {
        internal NotFoundException(ProblemDetails problem) : base(problem) { }
    }

    /// <summary>409: the name is taken.</summary>
    public sealed class ExistsException : ProblemException
    {
        internal ExistsException(ProblemDetails problem) : base(problem) { }
    }

    /// <summary>409: the tick would turn the clock back.</summary>
    public sealed class TimeReversedException : ProblemException
    {
        internal TimeReversedException(ProblemDetails problem) : base(problem) { }
    }

    /// <summary>409: the request with this key has run, and its answer is gone.</summary>
    public sealed class AnswerExpiredException : ProblemException
    {
        internal AnswerExpiredException(ProblemDetails problem) : base(problem) { }
    }

    /// <summary>413: the request or file is over its limit.</summary>
    public sealed class TooLargeException : ProblemException
    {
        internal TooLargeException(ProblemDetails problem) : base(problem) { }
    }

    /// <summary>409: the world no longer has the IfHash of the deletion.</summary>
    public sealed class ChangedException : ProblemException
    {
        internal ChangedException(ProblemDetails problem) : base(problem) { }
    }

    /// <summary>409: the world has another epoch now. To play on in it, call Get first.</summary>
    public sealed class ReplacedException : ProblemException
    {
        internal ReplacedException(ProblemDetails problem) : base(problem) { }
    }

    /// <summary>421: the call is for another node, or for a node and not the proxy.</summary>
    public sealed class MisdirectedException : ProblemException
    {
        internal MisdirectedException(ProblemDetails problem) : base(problem) { }
    }

    /// <summary>422: a field is unknown, missing or out of range.</summary>
    public sealed class InvalidException : ProblemException
    {
        internal InvalidException(ProblemDetails problem) : base(problem) { }
    }

    /// <summary>429: the world's queue was full at every attempt.</summary>
    public sealed class BusyException : ProblemException
    {
        internal BusyException(ProblemDetails problem) : base(problem) { }
    }

    /// <summary>429: there are too many of something, such as worlds.</summary>
    public sealed class OverLimitException : ProblemException
    {
        internal OverLimitException(ProblemDetails problem) : base(problem) { }
    }

    /// <summary>503: the daemon is stopping or out of room.</summary>
    public sealed class UnavailableException : ProblemException
    {
        internal UnavailableException(ProblemDetails problem) : base(problem) { }
    }
}
