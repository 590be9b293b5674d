using System;
using System.Collections.Generic;
using System.Linq;

namespace Downrange
{
    // A client with an HTTP address tries a world's owner and that address in turn, with the same
    // key and the same frame. All of this but a file's transfer runs under the client's lock.
    public sealed partial class Client
    {
        readonly Owners owners = new Owners();

        /// <summary>With an HTTP address, call each world at the node that owns it.</summary>
        public bool FollowNodes { get; set; } = true;

        // It has either `Fields`, or `Packed` and `Reply` with its frame in `writer`.
        struct Request
        {
            public Operation Operation;
            public string World;
            public Dictionary<string, object> Fields;
            public byte[] File;
            public char[] Key;
            public Message Packed, Reply;
        }

        static Operation RouteOf(string method, string world) =>
            Operations.All.FirstOrDefault(each => each.Method == method && !each.HttpOnly &&
                                                  each.Path.Contains("{world}") == (world != null));

        void Learn(object reply)
        {
            if (connection == null && FollowNodes)
                lock (turn)
                    owners.Learn(reply, HttpUrl, Tls);
        }

        Owner OwnerOf(string world, Operation operation)
        {
            if (connection != null || !FollowNodes || world == null || world.IndexOf('.') < 1)
                return null;
            lock (turn)
            {
                Owner owner = owners.Find(world);
                if (owner != null ? !owner.IsDoubted || owner.IsResting
                                  : operation == Operations.WorldGet ||
                                    operation == Operations.WorldDelete)
                    return owner;
                var lookup = new Request
                {
                    Operation = Operations.WorldGet, World = world,
                    Fields = new Dictionary<string, object>(),
                };
                try
                {
                    Learn(Parse(OverHttp(HttpUrl, lookup).Exchange()));
                }
                catch (Exception error) when (error is DownrangeException || Retry.IsBroken(error))
                {
                    // So will the call itself fail, and in better words.
                }
                return owners.Find(world);
            }
        }

        HttpCall OverHttp(string url, Request request)
        {
            var fields = request.Fields == null ? new Dictionary<string, object>()
                                                : new Dictionary<string, object>(request.Fields);
            if (request.World != null)
                fields["world"] = request.World;
            byte[] body =
                request.Fields == null ? writer.Bytes.Take(writer.Length).ToArray() : request.File;
            return new HttpCall(this, url, request.Operation, fields, body,
                                request.Key == null ? null : new string(request.Key));
        }

        // Returns whether the owner answered. If not, `retry` knows whether the call may have run.
        bool AskOwner(Owner owner, Request request, ref Retry retry, out object result)
        {
            result = null;
            ITransport direct = owner.Nng != null && !request.Operation.HttpOnly
                ? Prepare(owner.Nng, request)
                : owner.Http == null ? null : (ITransport)OverHttp(owner.Http, request);
            if (direct == null)
                return false;
            try
            {
                result = Ask(direct, request);
                owner.NoteSuccess();
                return true;
            }
            catch (Exception error)
            {
                retry.Note(direct, error);
                if (!owner.NoteFailure(error))
                    throw;
                return false;
            }
        }
    }
}
