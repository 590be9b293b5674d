using System.Collections.Generic;

namespace Downrange
{
    // A change carries the epoch that the client knows for its world. This runs under the lock.
    public sealed partial class Client
    {
        readonly Epochs epochs = new Epochs();

        object RunGuarded(Request request)
        {
            Operation operation = request.Operation;
            if (request.Packed is TicksRequest batch)
                request.Packed = epochs.GuardBatch(batch);
            else if (operation == Operations.Ticks)
                epochs.GuardBatch(request.Fields);
            bool guards = operation.Guarded &&
                          (request.Fields == null || !Json.Has(request.Fields, "if_epoch"));
            try
            {
                object reply = RunAt(request, guards ? epochs.For(request.World) : 0);
                epochs.NoteReply(operation, request.World, reply);
                return reply;
            }
            catch (ProblemException error)
            {
                epochs.NoteRefusal(request.World, error.Code);
                throw;
            }
        }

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
