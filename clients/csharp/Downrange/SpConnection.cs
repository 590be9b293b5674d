using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Security;
using System.Net.Sockets;
using System.Security.Authentication;
using System.Text;
using System.Threading.Tasks;

namespace Downrange
{
    /// <summary>The request side of nng's REQ/REP protocol, plain or under TLS.</summary>
    sealed class SpConnection : ITransport
    {
        const int IdSize = 4, HeadSize = 8 + IdSize, MaxAnswer = 1 << 30;
        const uint IdFlag = 1u << 31;
        static readonly byte[] Greeting = { 0, (byte)'S', (byte)'P', 0, 0, 0x30, 0, 0 };
        static readonly byte[] PeerGreeting = { 0, (byte)'S', (byte)'P', 0, 0, 0x31, 0, 0 };

        readonly Uri tcp;
        readonly UnixEndPoint ipc;
        readonly int prefix; // Over ipc, a byte of 1 leads each frame.
        readonly Stopwatch attempt = new Stopwatch();
        readonly Tls tls;
        Socket socket;
        SslStream secured; // Over `socket`, or null.
        TimeSpan timeout;
        byte[] request = new byte[1024], answer = new byte[1024];
        int requestLength;
        uint requestId;

        public SpConnection(string url, Tls tls)
        {
            Url = url;
            this.tls = tls;
            if (url.StartsWith("ipc://", StringComparison.Ordinal))
                ipc = new UnixEndPoint(url.Substring("ipc://".Length));
            else if (!Uri.TryCreate(url, UriKind.Absolute, out tcp) || tcp.Port <= 0 ||
                     !IsPlainTcp && !IsSecure)
                throw new ArgumentException(
                    "expected tcp://HOST:PORT, tls+tcp://HOST:PORT or ipc://PATH, " +
                    $"or a proxy's http:// or https://, not {url}");
            prefix = ipc == null ? 0 : 1;
        }

        public string Url { get; }

        public string Host => tcp?.Host ?? "127.0.0.1";

        public bool IsPlainTcp => tcp?.Scheme == "tcp";

        public bool IsSecure => tcp?.Scheme == "tls+tcp";

        public bool RequestLeft { get; private set; }

        /// <summary>Sets the request that each Exchange sends.</summary>
        public void Prepare(byte[] payload, int length, TimeSpan attemptTimeout)
        {
            timeout = attemptTimeout;
            requestLength = prefix + HeadSize + length;
            if (request.Length < requestLength)
                request = new byte[2 * requestLength];
            request[0] = 1;
            PutBigEndian(prefix, IdSize + length, 8);
            Buffer.BlockCopy(payload, 0, request, prefix + HeadSize, length);
        }

        public ArraySegment<byte> Exchange()
        {
            attempt.Restart();
            RequestLeft = false;
            if (socket == null)
                Connect();
            requestId = unchecked(requestId + 1) | IdFlag;
            PutBigEndian(prefix + 8, requestId, IdSize);
            RequestLeft = true;
            Send(request, requestLength);
            while (true)
            {
                Receive(prefix + HeadSize);
                long size = GetBigEndian(prefix, 8), id = GetBigEndian(prefix + 8, IdSize);
                if (size < IdSize || size > MaxAnswer)
                    throw new ProtocolException($"{Url} announced an answer of {size} bytes");
                Receive((int)size - IdSize);
                if (id == requestId)
                    return new ArraySegment<byte>(answer, 0, (int)size - IdSize);
            }
        }

        public void Close()
        {
            secured?.Dispose();
            secured = null;
            socket?.Dispose();
            socket = null;
        }

        void Connect()
        {
            if (ipc != null)
            {
                socket = new Socket(AddressFamily.Unix, SocketType.Stream, ProtocolType.IP);
                socket.SendTimeout = MillisecondsLeft();
                socket.Connect(ipc);
            }
            else
            {
                ConnectTcp();
            }
            if (IsSecure)
                Shake();
            try
            {
                Send(Greeting, Greeting.Length);
                Receive(PeerGreeting.Length);
            }
            catch (IOException error) when (Tls.IsRefusal(error))
            {
                // Under TLS 1.3 the verdict on our certificate follows the handshake.
                throw tls.Refused(Url, error);
            }
            if (!answer.Take(PeerGreeting.Length).SequenceEqual(PeerGreeting))
                throw new ProtocolException($"{Url} is not a Downrange daemon's nng address");
        }

        void ConnectTcp()
        {
            Task<IPAddress[]> lookup = Dns.GetHostAddressesAsync(tcp.DnsSafeHost);
            Await(lookup);
            var failure = new SocketException((int)SocketError.HostNotFound);
            // The daemon listens on IPv4 by default, and Windows is slow to refuse a connection.
            foreach (IPAddress address in lookup.Result.OrderBy(each => each.AddressFamily))
            {
                try
                {
                    socket = new Socket(address.AddressFamily, SocketType.Stream, ProtocolType.Tcp);
                    socket.NoDelay = true;
                    Await(socket.ConnectAsync(address, tcp.Port));
                    return;
                }
                catch (SocketException error)
                {
                    failure = error;
                    Close();
                }
            }
            throw failure;
        }

        void Shake()
        {
            string distrust = null;
            secured = new SslStream(new NetworkStream(socket), false, (_, shown, sent, errors) =>
                (distrust = tls.Judge(tcp.IdnHost, shown, sent, errors)) == null);
            // With None the system chooses the version.
            Task shaking = secured.AuthenticateAsClientAsync(tcp.IdnHost, tls.Certificates,
                                                             SslProtocols.None, false);
            try
            {
                Await(shaking);
            }
            catch (Exception error) when (shaking.IsFaulted)
            {
                if (distrust == null && Retry.IsBroken(error.GetBaseException()))
                    throw tls.HungUp(error);
                throw distrust == null ? tls.Refused(Url, error)
                                       : new TlsException(Url, distrust, error);
            }
        }

        void Await(Task task)
        {
            if (Task.WaitAny(new[] { task }, MillisecondsLeft()) < 0)
                throw new IOException("timed out");
            task.GetAwaiter().GetResult();
        }

        void Send(byte[] bytes, int length)
        {
            if (secured != null)
            {
                socket.SendTimeout = MillisecondsLeft();
                secured.Write(bytes, 0, length);
                return;
            }
            for (int sent = 0; sent < length;)
            {
                socket.SendTimeout = MillisecondsLeft();
                sent += socket.Send(bytes, sent, length - sent, SocketFlags.None);
            }
        }

        // Fills the start of `answer`, which grows only as bytes really arrive.
        void Receive(int length)
        {
            for (int read = 0; read < length;)
            {
                if (read == answer.Length)
                    Array.Resize(ref answer, 2 * read);
                socket.ReceiveTimeout = MillisecondsLeft();
                int wanted = Math.Min(length, answer.Length) - read;
                SocketError error = SocketError.Success;
                int count = secured != null
                    ? ReadSecured(read, wanted)
                    : socket.Receive(answer, read, wanted, SocketFlags.None, out error);
                if (error == SocketError.TimedOut || error == SocketError.WouldBlock)
                    throw new IOException("timed out");
                if (error != SocketError.Success)
                    throw new SocketException((int)error);
                if (count == 0)
                    throw new IOException("the connection was closed");
                read += count;
            }
        }

        int ReadSecured(int at, int wanted)
        {
            try
            {
                return secured.Read(answer, at, wanted);
            }
            catch (AggregateException error)
            {
                // Mono's way to say it.
                throw new IOException(error.GetBaseException().Message, error.InnerException);
            }
        }

        int MillisecondsLeft()
        {
            double left = (timeout - attempt.Elapsed).TotalMilliseconds;
            if (left <= 0)
                throw new IOException("timed out");
            return (int)Math.Min(Math.Ceiling(left), int.MaxValue);
        }

        void PutBigEndian(int at, long value, int size)
        {
            for (int i = 0; i < size; i++)
                request[at + i] = (byte)(value >> 8 * (size - 1 - i) & 0xff);
        }

        long GetBigEndian(int at, int size)
        {
            long value = 0;
            for (int i = 0; i < size; i++)
                value = value << 8 | answer[at + i];
            return value;
        }

        // .NET Standard 2.0 has no UnixDomainSocketEndPoint.
        sealed class UnixEndPoint : EndPoint
        {
            const int FamilySize = 2;
            readonly byte[] path;

            public UnixEndPoint(string path) { this.path = Encoding.UTF8.GetBytes(path); }

            public override AddressFamily AddressFamily => AddressFamily.Unix;

            public override EndPoint Create(SocketAddress address) => this;

            public override SocketAddress Serialize()
            {
                var address = new SocketAddress(AddressFamily.Unix, FamilySize + path.Length + 1);
                for (int i = 0; i < path.Length; i++)
                    address[FamilySize + i] = path[i];
                return address;
            }
        }
    }
}
