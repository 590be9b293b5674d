using System;
using System.IO;
using System.Linq;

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
        readonly Link link;
        readonly int prefix; // Over ipc, a byte of 1 leads each frame.
        TimeSpan timeout;
        byte[] request = new byte[1024], answer = new byte[1024];
        int requestLength;
        uint requestId;

        public SpConnection(string url, Tls tls)
        {
            Url = url;
            bool isIpc = url.StartsWith("ipc://", StringComparison.Ordinal);
            if (!isIpc && (!Uri.TryCreate(url, UriKind.Absolute, out tcp) || tcp.Port <= 0 ||
                           !IsPlainTcp && !IsSecure))
                throw new ArgumentException(
                    "expected tcp://HOST:PORT, tls+tcp://HOST:PORT or ipc://PATH, " +
                    $"or a proxy's http:// or https://, not {url}");
            prefix = isIpc ? 1 : 0;
            link = new Link(url, tcp, IsSecure ? tls : null);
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
            link.Socket.Limit(timeout, eachStep: false);
            RequestLeft = false;
            if (!link.Socket.IsOpen)
                Connect();
            requestId = unchecked(requestId + 1) | IdFlag;
            PutBigEndian(prefix + 8, requestId, IdSize);
            RequestLeft = true;
            link.Write(request, requestLength);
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

        public void Close() => link.Close();

        void Connect()
        {
            link.Open();
            link.Write(Greeting, Greeting.Length);
            Receive(PeerGreeting.Length);
            if (!answer.Take(PeerGreeting.Length).SequenceEqual(PeerGreeting))
                throw new ProtocolException($"{Url} is not a Downrange daemon's nng address");
        }

        // Fills the start of `answer`, which grows only as bytes really arrive.
        void Receive(int length)
        {
            for (int read = 0; read < length;)
            {
                if (read == answer.Length)
                    Array.Resize(ref answer, 2 * read);
                int count = link.Read(answer, read, Math.Min(length, answer.Length) - read);
                if (count == 0)
                    throw new IOException("the connection was closed");
                read += count;
            }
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
    }
}
