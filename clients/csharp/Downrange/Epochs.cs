using System.Collections.Generic;
using System.Linq;

namespace Downrange
{
    /// <summary>
    /// Each world's epoch as this client knows it, which goes with a change as `if_epoch`. An epoch
    /// of 0 is an unknown one. The world that was called longest ago makes room for a new one.
    /// </summary>
    sealed class Epochs
    {
        const int MostWorlds = 16384;

        sealed class Known
        {
            public long Epoch, LastUse;
            public bool IsRefused; // The game has been told that this is not the world it knew.
        }

        readonly Dictionary<string, Known> worlds = new Dictionary<string, Known>();
        long uses;

        public long For(string world)
        {
            lock (worlds)
                return Find(world).Epoch;
        }

        /// <summary>Adds `if_epoch` to each tick of a batch that has none.</summary>
        public void GuardBatch(Dictionary<string, object> fields)
        {
            foreach (Dictionary<string, object> item in ItemsOf(fields))
            {
                if (Json.Has(item, "if_epoch") || !(Json.Member(item, "world") is string world))
                    continue;
                long epoch = For(world);
                if (epoch != 0)
                    item["if_epoch"] = epoch;
            }
        }

        /// <summary>The same for a packed batch, in a copy: the caller's stays as it is.</summary>
        public TicksRequest GuardBatch(TicksRequest batch)
        {
            var guarded = new TicksRequest();
            foreach (BatchTick item in batch.Ticks)
            {
                var copy = (BatchTick)item.ShallowCopy();
                long epoch = item.IfEpoch == null && item.World != null ? For(item.World) : 0;
                if (epoch != 0)
                    copy.IfEpoch = epoch;
                guarded.Ticks.Add(copy);
            }
            return guarded;
        }

        /// <summary>Takes a reply that is a Message or is JSON.</summary>
        public void NoteReply(Operation operation, string world, object reply)
        {
            if (reply is TickReply tick && tick.Epoch.HasValue)
                Note(operation, world, tick.Epoch.Value);
            if (Json.Member(reply, "epoch") is long epoch)
                Note(operation, Json.Member(reply, "id") as string ?? world, epoch);
            if (operation != Operations.Ticks)
                return;
            if (reply is TicksReply batch)
                foreach (BatchOutcome outcome in batch.Ticks)
                {
                    NoteReply(Operations.Tick, outcome.World, outcome.Result);
                    NoteRefusal(outcome.World, outcome.Error?.Code);
                }
            foreach (Dictionary<string, object> outcome in ItemsOf(reply))
            {
                var id = Json.Member(outcome, "world") as string;
                NoteReply(Operations.Tick, id, Json.Member(outcome, "result"));
                NoteRefusal(id, Json.Member(Json.Member(outcome, "error"), "code") as string);
            }
        }

        public void NoteRefusal(string world, string code)
        {
            lock (worlds)
                if ((code == "replaced" || code == "not_found") && world != null &&
                    worlds.TryGetValue(world, out Known known))
                    known.IsRefused = true;
        }

        void Note(Operation operation, string world, long epoch)
        {
            if (world == null)
                return;
            lock (worlds)
            {
                Known known = Find(world);
                // A mere read must not hide a replacement from the game.
                if (known.Epoch != 0 && !operation.Changes && !known.IsRefused)
                    return;
                known.Epoch = operation == Operations.WorldDelete ? 0 : epoch;
                known.IsRefused = false;
            }
        }

        Known Find(string world)
        {
            if (!worlds.TryGetValue(world, out Known known))
            {
                // A quarter at once, so that the sorting is rare.
                if (worlds.Count == MostWorlds)
                    foreach (var old in worlds.OrderBy(each => each.Value.LastUse)
                                 .Take(MostWorlds / 4).ToList())
                        worlds.Remove(old.Key);
                known = worlds[world] = new Known();
            }
            known.LastUse = ++uses;
            return known;
        }

        static IEnumerable<Dictionary<string, object>> ItemsOf(object batch) =>
            (Json.Member(batch, "ticks") as List<object> ?? new List<object>())
            .OfType<Dictionary<string, object>>();
    }
}
