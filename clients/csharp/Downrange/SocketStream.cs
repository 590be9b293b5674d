using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Threading.Tasks;

namespace Downrange
{
    /// <summary>
    /// A socket whose reads and writes end at a deadline. It waits in Poll, because a Receive that
    /// has to wait makes garbage on .NET.
    /// </summary>
    sealed class SocketStream : Stream
    {
        const int LongestPoll = 1000 * 1000; // Milliseconds; Poll counts microseconds in an int.

        readonly Stopwatch clock = new Stopwatch();
        TimeSpan timeout;
        bool isForEachStep;
        Socket socket;

        public bool IsOpen => socket != null;

        /// <summary>Whether the socket itself has failed, timed out or come to its end.</summary>
        public bool IsBroken { get; private set; }

        public bool IsReadable => socket.Poll(0, SelectMode.SelectRead);

        /// <summary>Starts the clock, for all that follows or for each read and write.</summary>
        public void Limit(TimeSpan limit, bool eachStep)
        {
            timeout = limit;
            isForEachStep = eachStep;
            clock.Restart();
        }

        public void ConnectIpc(string path)
        {
            socket = new Socket(AddressFamily.Unix, SocketType.Stream, ProtocolType.IP);
            socket.SendTimeout = MillisecondsLeft();
            socket.Connect(new UnixEndPoint(path));
            socket.Blocking = IsBroken = false;
        }

        public void ConnectTcp(string host, int port)
        {
            Task<IPAddress[]> lookup = Dns.GetHostAddressesAsync(host);
            Await(lookup);
            var failure = new SocketException((int)SocketError.HostNotFound);
            // The daemon listens on IPv4 by default, and Windows is slow to refuse a connection.
            foreach (IPAddress address in lookup.Result.OrderBy(each => each.AddressFamily))
            {
                try
                {
                    socket = new Socket(address.AddressFamily, SocketType.Stream, ProtocolType.Tcp);
                    socket.NoDelay = true;
                    Await(socket.ConnectAsync(address, port));
                    socket.Blocking = IsBroken = false;
                    return;
                }
                catch (SocketException error)
                {
                    failure = error;
                    HangUp();
                }
            }
            throw failure;
        }

        /// <summary>It may then connect again.</summary>
        public void HangUp()
        {
            socket?.Dispose();
            socket = null;
        }

        public override int Read(byte[] bytes, int at, int wanted)
        {
            if (isForEachStep)
                clock.Restart();
            while (true)
            {
                WaitFor(SelectMode.SelectRead);
                if (wanted == 0) // This is how SslStream waits for bytes.
                    return 0;
                int count = socket.Receive(bytes, at, wanted, SocketFlags.None, out var error);
                if (!HasMoved(error))
                    continue;
                IsBroken |= count == 0;
                return count;
            }
        }

        public override void Write(byte[] bytes, int at, int length)
        {
            for (int end = at + length; at < end;)
            {
                if (isForEachStep)
                    clock.Restart();
                int count = socket.Send(bytes, at, end - at, SocketFlags.None, out var error);
                at += Math.Max(count, 0);
                if (!HasMoved(error))
                    WaitFor(SelectMode.SelectWrite);
            }
        }

        bool HasMoved(SocketError error)
        {
            if (error == SocketError.Success || error == SocketError.WouldBlock)
                return error == SocketError.Success;
            IsBroken = true;
            throw new SocketException((int)error);
        }

        void WaitFor(SelectMode mode)
        {
            while (!socket.Poll(1000 * Math.Min(MillisecondsLeft(), LongestPoll), mode))
                if (socket.Poll(0, SelectMode.SelectError))
                    return;
        }

        void Await(Task task)
        {
            if (Task.WaitAny(new[] { task }, MillisecondsLeft()) < 0)
                throw new IOException("timed out");
            task.GetAwaiter().GetResult();
        }

        int MillisecondsLeft()
        {
            double left = (timeout - clock.Elapsed).TotalMilliseconds;
            if (left > 0)
                return (int)Math.Min(Math.Ceiling(left), int.MaxValue);
            IsBroken = true;
            throw new IOException("timed out");
        }

        public override bool CanRead => true;

        public override bool CanWrite => true;

        public override bool CanSeek => false;

        public override long Length => throw new NotSupportedException();

        public override long Position
        {
            get => throw new NotSupportedException();
            set => throw new NotSupportedException();
        }

        public override void Flush() { }

        public override long Seek(long at, SeekOrigin from) => throw new NotSupportedException();

        public override void SetLength(long length) => throw new NotSupportedException();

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
