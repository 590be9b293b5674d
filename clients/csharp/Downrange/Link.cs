using System;
using System.IO;
using System.Net.Security;
using System.Security.Authentication;

namespace Downrange
{
    /// <summary>The bytes to and from one address, plain or under TLS, for nng or HTTP.</summary>
    sealed class Link
    {
        public readonly SocketStream Socket = new SocketStream();
        readonly string url;
        readonly Uri tcp; // Null for ipc.
        readonly Tls tls; // Null without TLS.
        SslStream secured;
        string distrust; // Why the peer's certificate was refused, or null.
        bool hasHeard;

        public Link(string url, Uri tcp, Tls tls)
        {
            this.url = url;
            this.tcp = tcp;
            this.tls = tls;
        }

        Stream Stream => (Stream)secured ?? Socket;

        public void Open()
        {
            hasHeard = false;
            distrust = null;
            if (tcp == null)
                Socket.ConnectIpc(url.Substring("ipc://".Length));
            else
                Socket.ConnectTcp(tcp.DnsSafeHost, tcp.Port);
            if (tls == null)
                return;
            string host = tcp.IdnHost;
            secured = new SslStream(Socket, true, (_, shown, sent, errors) =>
                (distrust = tls.Judge(host, shown, sent, errors)) == null);
            try
            {
                // With None the system chooses the version.
                secured.AuthenticateAsClient(host, tls.Certificates, SslProtocols.None, false);
            }
            catch (Exception error)
            {
                throw distrust == null && Socket.IsBroken ? tls.HungUp(error) : Explain(error);
            }
        }

        public void Close()
        {
            secured?.Dispose();
            secured = null;
            Socket.HangUp();
        }

        public void Write(byte[] bytes, int length)
        {
            try
            {
                Stream.Write(bytes, 0, length);
            }
            catch (Exception error) when (secured != null)
            {
                throw Explain(error);
            }
        }

        /// <summary>Waits for at least one byte. Returns 0 if the peer has hung up.</summary>
        public int Read(byte[] bytes, int at, int wanted)
        {
            try
            {
                int count = Stream.Read(bytes, at, wanted);
                hasHeard |= count > 0;
                return count;
            }
            catch (Exception error) when (secured != null)
            {
                throw Explain(error);
            }
        }

        // Each runtime has its own exceptions for TLS, so this goes by what happened: a failure on
        // a sound socket, before the peer has said anything, is a refusal. Under TLS 1.3 the
        // verdict on our certificate comes only after the handshake.
        Exception Explain(Exception error)
        {
            if (distrust != null)
                return new TlsException(url, distrust, error);
            return hasHeard || Socket.IsBroken
                ? new IOException(error.GetBaseException().Message, error)
                : (Exception)tls.Refused(url, error);
        }
    }
}
