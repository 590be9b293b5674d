using System;
using System.Collections.Generic;
using System.Linq;
using System.Security.Cryptography.X509Certificates;
using System.Text;

namespace Downrange
{
    /// <summary>How one operation is addressed.</summary>
    sealed class Operation
    {
        public readonly string Method, Verb, Path;
        public bool Changes, HttpOnly;
        public bool Guarded; // The client adds `if_epoch` to it.
        public int EpochBit, EpochAt; // Where a packed record has that field.
        public string Upload; // The media type, when the request is a file.
        public int Packed; // Its number in a packed frame, or 0.

        public Operation(string method, string verb, string path)
        {
            Method = method;
            Verb = verb;
            Path = path;
        }
    }

    /// <summary>
    /// A daemon. It connects at the first call, and again whenever it has to. Calls block; threads
    /// may share one client, and then take turns.
    /// </summary>
    public sealed partial class Client : IDisposable
    {
        const int KeyCounterDigits = 16;

        readonly object turn = new object(); // Guards the next four, and the owners.
        readonly SpConnection connection; // Null with an HTTP address.
        readonly FrameWriter writer = new FrameWriter();
        readonly FrameReader reader = new FrameReader();
        // This client's random name, then a counter. It is no string, which would be garbage.
        readonly char[] lastKey =
            (Guid.NewGuid().ToString("N") + new string('0', KeyCounterDigits)).ToCharArray();
        long keyCount;
        string token;
        internal readonly Tls Tls = new Tls();
        internal readonly HttpPool Pool = new HttpPool();

        /// <param name="url">
        /// The daemon's nng address: tcp://HOST:PORT, tls+tcp://HOST:PORT or ipc://PATH. Or the
        /// http:// or https:// address of a proxy in front of many nodes.
        /// </param>
        public Client(string url = "tcp://127.0.0.1:7421")
        {
            if (Uri.TryCreate(url, UriKind.Absolute, out Uri parsed) &&
                (parsed.Scheme == "http" || parsed.Scheme == "https"))
            {
                HttpUrl = url;
                return;
            }
            connection = new SpConnection(url ?? throw new ArgumentNullException(nameof(url)), Tls);
            HttpUrl = $"{(connection.IsSecure ? "https" : "http")}://{connection.Host}:7420";
        }

        /// <summary>The daemon's HTTP address, for files. By default on the same host.</summary>
        public string HttpUrl { get; set; }

        /// <summary>Sent with every call.</summary>
        public string Token
        {
            get => token;
            set => token = value == null || value != "" && value.All(c => c > ' ' && c <= '~')
                ? value
                : throw new ArgumentException("Token takes ASCII letters, digits and punctuation");
        }

        /// <summary>PEM certificates to trust in place of the system's, or null.</summary>
        public string CaFile
        {
            get => Tls.CaFile;
            set
            {
                Tls.Trust(ForTls(value));
                Dispose(); // What is open was judged by the old ones.
            }
        }

        /// <summary>A certificate to show the daemon, with its private key; or null.</summary>
        public X509Certificate2 ClientCertificate
        {
            get => Tls.Certificate;
            set
            {
                if (value?.HasPrivateKey == false)
                    throw new ArgumentException("ClientCertificate has no private key");
                Tls.Certificate = ForTls(value);
                Dispose(); // What is open has shown the old one.
            }
        }

        /// <summary>For one attempt over nng, or each step of the same over HTTP.</summary>
        public TimeSpan Timeout { get; set; } = TimeSpan.FromSeconds(2);

        /// <summary>For each step of a call that only HTTP has, such as an upload.</summary>
        public TimeSpan HttpTimeout { get; set; } = TimeSpan.FromSeconds(60);

        /// <summary>How long a call is tried again, as while the daemon restarts.</summary>
        public TimeSpan RetryFor { get; set; } = TimeSpan.FromSeconds(5);

        /// <summary>If above 0, how often a call is tried, in place of RetryFor.</summary>
        public int Attempts { get; set; }

        /// <summary>A handle on a world. It makes no call, so the world need not exist.</summary>
        public World World(string id) =>
            new World(this, id ?? throw new ArgumentNullException(nameof(id)));

        /// <summary>Stores a mesh file as a level in the default frame.</summary>
        public Level LevelPut(string name, byte[] file, string idempotencyKey = null) =>
            LevelPut(new LevelUpload { Name = name }, file, idempotencyKey);

        /// <summary>Calls any nng method with JSON text, and returns JSON.</summary>
        public string Call(string method, string json = "{}", string world = null,
                           string idempotencyKey = null)
        {
            Operation operation = RouteOf(method, world);
            if (operation == null && connection == null)
                throw new ArgumentException($"this client knows no HTTP route for {method}");
            operation = operation ?? new Operation(method, null, null) { Changes = true };
            var fields = JsonParser.Parse(json) as Dictionary<string, object> ??
                         throw new ArgumentException("expected a JSON object", nameof(json));
            object result = Send(operation, world, null, fields, idempotencyKey, null);
            Learn(result);
            return Json.Write(result);
        }

        /// <summary>Hangs up. The daemon's worlds stay.</summary>
        public void Dispose()
        {
            lock (turn)
            {
                connection?.Close();
                owners.Close();
                Pool.Close();
            }
        }

        internal T Invoke<T>(Operation operation, string world, Message request, byte[] file,
                             string key, T reply) where T : Message
        {
            if (operation.Packed != 0)
            {
                if (request == null)
                    throw new ArgumentNullException(nameof(request));
                Send(operation, world, request, null, key, reply);
                return reply;
            }
            object result = operation.HttpOnly
                ? Parse(new ArraySegment<byte>(Download(operation, world, request, file, key)))
                : Send(operation, world, null, FieldsOf(request), key, null);
            Learn(result);
            if (operation.HttpOnly)
                epochs.NoteReply(operation, world, result);
            reply.FromJson(Json.Object(result));
            return reply;
        }

        internal byte[] Download(Operation operation, string world, Message request, byte[] file,
                                 string key)
        {
            if (operation.Upload != null && file == null)
                throw new ArgumentNullException(nameof(file));
            key = key ?? (operation.Changes ? Guid.NewGuid().ToString("N") : null);
            return (byte[])Run(new Request
            {
                Operation = operation, World = world, Fields = FieldsOf(request), File = file,
                Key = key?.ToCharArray(),
            });
        }

        static Dictionary<string, object> FieldsOf(Message request) =>
            request?.ToJson() ?? new Dictionary<string, object>();

        // Sends either `packed`, and fills `reply`, or `fields`, and returns the result's JSON.
        object Send(Operation operation, string world, Message packed,
                    Dictionary<string, object> fields, string givenKey, Message reply)
        {
            lock (turn)
            {
                char[] key = givenKey?.ToCharArray() ?? (operation.Changes ? NextKey() : null);
                return RunGuarded(new Request
                {
                    Operation = operation, World = world, Fields = fields, Key = key,
                    Packed = packed, Reply = reply,
                });
            }
        }

        SpConnection Prepare(SpConnection link, Request request)
        {
            if (request.Fields == null)
            {
                link.Prepare(writer.Bytes, writer.Length, Timeout);
                return link;
            }
            byte[] envelope = Encoding.UTF8.GetBytes(Json.Write(new Dictionary<string, object>
            {
                ["method"] = request.Operation.Method, ["world"] = request.World,
                ["params"] = request.Fields, ["token"] = Token,
                ["key"] = request.Key == null ? null : new string(request.Key),
            }));
            link.Prepare(envelope, envelope.Length, Timeout);
            return link;
        }

        object Run(Request request)
        {
            Owner owner = OwnerOf(request.World, request.Operation);
            // To `readyz`, a 503 is the answer.
            var retry = new Retry(request.Operation == Operations.Readyz ? 1 : Attempts, RetryFor);
            ITransport given = null; // Made only if it is needed, since one over HTTP is garbage.
            try
            {
                while (true)
                {
                    if (owner != null && (given != null || !owner.IsResting) &&
                        AskOwner(owner, request, ref retry, out object result))
                        return result;
                    given = given ?? (connection == null || request.Operation.HttpOnly
                        ? OverHttp(HttpUrl, request)
                        : (ITransport)Prepare(connection, request));
                    try
                    {
                        return Ask(given, request);
                    }
                    catch (Exception error)
                    {
                        if (!retry.After(given, error))
                            throw;
                    }
                }
            }
            catch (DownrangeException error)
            {
                error.Key = request.Key == null ? null : new string(request.Key);
                throw;
            }
        }

        object Ask(ITransport transport, Request request)
        {
            ArraySegment<byte> answer = transport.Exchange();
            if (request.Operation.HttpOnly)
                return answer.Array;
            return transport is HttpCall && request.Reply == null
                ? Parse(answer)
                : Decode(answer, request.Operation, request.Reply);
        }

        object Decode(ArraySegment<byte> answer, Operation operation, Message reply)
        {
            if (reply != null && FrameReader.IsPacked(answer.Array, answer.Count))
            {
                reader.Reply(answer.Array, answer.Count, operation.Packed, reply);
                return reply;
            }
            Dictionary<string, object> envelope = Json.Object(Parse(answer));
            if (Json.Has(envelope, "error"))
                throw ProblemException.From(Codecs.Problem.FromJson(envelope["error"]));
            if (reply != null || !Json.Has(envelope, "result"))
                throw new ProtocolException("the answer holds no result in the request's format");
            return envelope["result"];
        }

        static object Parse(ArraySegment<byte> answer)
        {
            try
            {
                return JsonParser.Parse(Encoding.UTF8.GetString(answer.Array, 0, answer.Count));
            }
            catch (FormatException error)
            {
                throw new ProtocolException("the answer is " + error.Message, error);
            }
        }

        T ForTls<T>(T setting) where T : class =>
            setting == null || !(connection?.IsPlainTcp ?? new Uri(HttpUrl).Scheme == "http")
                ? setting
                : throw new ArgumentException("CaFile and ClientCertificate need a tls+tcp:// " +
                                              "or ipc:// address, or https://");

        char[] NextKey()
        {
            keyCount++;
            for (int i = 0; i < KeyCounterDigits; i++)
                lastKey[lastKey.Length - 1 - i] = "0123456789abcdef"[(int)(keyCount >> 4 * i & 15)];
            return lastKey;
        }
    }

    /// <summary>The calls to one world. It holds none of the world's state.</summary>
    public sealed partial class World
    {
        readonly Client client;

        internal World(Client client, string id)
        {
            this.client = client;
            Id = id;
        }

        public string Id { get; }

        /// <summary>Deletes the world, whatever its state, and returns that state.</summary>
        public WorldState Delete(string idempotencyKey = null) =>
            Delete(new WorldDelete(), idempotencyKey);
    }
}
