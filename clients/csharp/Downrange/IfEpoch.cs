using System.Collections.Generic;

namespace Downrange
{
    // A change carries the epoch that the client knows for its world. This runs under the lock.
    public sealed partial class Client
    {
        readonly Epochs epochs = new Epochs();

        object RunGuarded(Request request, string givenKey)
        {
            Operation operation = request.Operation;
            if (operation == Operations.Ticks)
                epochs.GuardBatch(request.Fields, new string(request.Key));
            bool guards = operation.Guarded &&
                          (request.Fields == null || !Json.Has(request.Fields, "if_epoch"));
            long epoch = guards ? epochs.For(operation, request.World, givenKey) : 0;
            try
            {
                object reply = guards && givenKey != null ? Repeat(request, epoch)
                                                          : RunAt(request, epoch);
                epochs.NoteReply(operation, request.World, reply);
                return reply;
            }
            catch (DownrangeException error)
            {
                if (guards && givenKey == null)
                    epochs.NoteSent(operation, request.World, error.Key, epoch);
                epochs.NoteRefusal(request.World, (error as ProblemException)?.Code);
                throw;
            }
        }

        // Another client may have used the caller's key first, with `if_epoch` where this one has
        // none or the reverse. The daemon takes that for a different request, and runs nothing.
        object Repeat(Request request, long epoch)
        {
            try
            {
                return RunAt(request, epoch);
            }
            catch (InvalidException error) when (string.IsNullOrEmpty(error.Pointer))
            {
                try
                {
                    return RunAt(request, epoch != 0 ? 0 : LookUpEpoch(request.World));
                }
                catch (ProblemException)
                {
                    // The first refusal is the one to report.
                }
                throw;
            }
        }

        long LookUpEpoch(string world) => Json.As<long>(Json.Member(Run(new Request
        {
            Operation = Operations.WorldGet, World = world,
            Fields = new Dictionary<string, object>(),
        }), "epoch"));

        // With an `epoch` of 0 it sends none.
        object RunAt(Request request, long epoch)
        {
            if (request.Packed != null)
                writer.Request(request.Operation, request.Packed, request.World, request.Key, Token,
                               epoch);
            else if (epoch != 0)
                request.Fields =
                    new Dictionary<string, object>(request.Fields) { ["if_epoch"] = epoch };
            return Run(request);
        }
    }
}
