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
        const int MostWorlds = 16384, MostKeys = 64;

        sealed class Known
        {
            public long Epoch, LastUse;
            public bool IsRefused; // The game has been told that this is not the world it knew.
            // A repeat under a key must be the same request. These keys went with no epoch, or
            // with that of a world which is deleted now.
            public List<KeyValuePair<string, long>> Sent;
        }

        readonly Dictionary<string, Known> worlds = new Dictionary<string, Known>();
        long uses;

        /// <summary>What to send. With no `key`, as for a fresh one, it makes no garbage.</summary>
        public long For(Operation operation, string world, string key)
        {
            lock (worlds)
            {
                Known known = Find(world);
                for (int i = 0; key != null && i < known.Sent?.Count; i++)
                    if (known.Sent[i].Key == key)
                        return known.Sent[i].Value;
                if (key != null)
                    NoteSent(operation, world, key, known.Epoch);
                return known.Epoch;
            }
        }

        /// <summary>For a key that the caller may use again.</summary>
        public void NoteSent(Operation operation, string world, string key, long epoch)
        {
            if (epoch != 0 && operation != Operations.WorldDelete)
                return;
            lock (worlds)
            {
                Known known = Find(world);
                known.Sent = known.Sent ?? new List<KeyValuePair<string, long>>();
                if (known.Sent.Count == MostKeys)
                    known.Sent.RemoveAt(0);
                known.Sent.Add(new KeyValuePair<string, long>(key, epoch));
            }
        }

        /// <summary>Adds `if_epoch` to each tick of a batch that has none.</summary>
        public void GuardBatch(Dictionary<string, object> fields, string key)
        {
            foreach (Dictionary<string, object> item in ItemsOf(fields))
            {
                if (Json.Has(item, "if_epoch") || !(Json.Member(item, "world") is string world))
                    continue;
                long epoch = For(Operations.Ticks, world, key);
                if (epoch != 0)
                    item["if_epoch"] = epoch;
            }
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
                if (known.Epoch != epoch &&
                    (known.Epoch != 0 || operation == Operations.WorldCreate))
                    known.Sent = null;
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
