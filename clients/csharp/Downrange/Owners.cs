using System;
using System.Collections.Generic;
using System.Diagnostics;

namespace Downrange
{
    /// <summary>A node behind a proxy: its addresses, and how they have served.</summary>
    sealed class Owner
    {
        const double FirstRest = 5, LongestRest = 300; // Seconds.

        public string Name, Http; // An address is null if it may not be followed.
        public SpConnection Nng;
        public bool IsDoubted; // It has failed since the proxy last confirmed its addresses.
        public long LastUse;
        bool hasAnswered;
        double rest = FirstRest, restsUntil;

        static double Now => (double)Stopwatch.GetTimestamp() / Stopwatch.Frequency;

        public bool IsResting => Now < restsUntil;

        public void NoteSuccess()
        {
            hasAnswered = true;
            IsDoubted = false;
            rest = FirstRest;
            restsUntil = 0;
        }

        /// <summary>Returns whether the proxy should be asked instead.</summary>
        public bool NoteFailure(Exception error)
        {
            if (error is BusyException || error is UnavailableException)
                return true;
            // Seen from here, as through a tunnel, its address may be quite another daemon's.
            bool isStranger = !hasAnswered && (error is NotFoundException ||
                error is UnauthorizedException || error is ForbiddenException);
            if (!(isStranger || error is MisdirectedException || error is TlsException ||
                  error is ProtocolException || Retry.IsBroken(error)))
                return false;
            IsDoubted = true;
            if (!IsResting)
            {
                restsUntil = Now + rest;
                rest = Math.Min(2 * rest, LongestRest);
            }
            return true;
        }
    }

    /// <summary>The nodes that are known. The one used longest ago makes room.</summary>
    sealed class Owners
    {
        const int Most = 256;

        readonly List<Owner> known = new List<Owner>();
        long uses;

        /// <summary>By a world's id, and with no garbage; or null.</summary>
        public Owner Find(string world)
        {
            int size = world.IndexOf('.');
            foreach (Owner each in known)
            {
                if (each.Name.Length != size ||
                    string.CompareOrdinal(each.Name, 0, world, 0, size) != 0)
                    continue;
                each.LastUse = ++uses;
                return each;
            }
            return null;
        }

        /// <summary>Notes the `node` of any reply, or of each of its `worlds`.</summary>
        public void Learn(object reply, string proxy, Tls tls)
        {
            if (Json.Member(reply, "worlds") is List<object> worlds)
                worlds.ForEach(world => Learn(world, proxy, tls));
            object node = Json.Member(reply, "node");
            if (!(Json.Member(node, "name") is string name))
                return;
            string http = Followable(Json.Member(node, "http") as string, proxy, "http", "https");
            string nng = Followable(Json.Member(node, "nng") as string, proxy, "tcp", "tls+tcp");
            Owner old = Find(name + ".");
            if (old != null && old.Http == http && old.Nng?.Url == nng)
            {
                old.IsDoubted = false;
                return;
            }
            if (old == null && known.Count == Most)
                known.ForEach(each => old = old == null || each.LastUse < old.LastUse ? each : old);
            old?.Nng?.Close();
            known.Remove(old);
            known.Add(new Owner
            {
                Name = name, Http = http, LastUse = ++uses,
                Nng = nng == null ? null : new SpConnection(nng, tls),
            });
        }

        public void Close() => known.ForEach(each => each.Nng?.Close());

        // Not over a weaker link than the proxy's, nor to another machine's loopback.
        static string Followable(string url, string proxy, string plain, string secure)
        {
            var given = new Uri(proxy);
            return Uri.TryCreate(url, UriKind.Absolute, out Uri found) && found.Port > 0 &&
                   (found.Scheme == secure || found.Scheme == plain && given.Scheme == "http") &&
                   (!found.IsLoopback || given.IsLoopback) ? url : null;
        }
    }
}
