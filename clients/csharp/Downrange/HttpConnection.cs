using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text;
using System.Text.RegularExpressions;

namespace Downrange
{
    sealed class HttpAnswer
    {
        public readonly Dictionary<string, string> Headers =
            new Dictionary<string, string>(StringComparer.OrdinalIgnoreCase);
        public int Status;
        public byte[] Body;
        public bool IsLast; // The connection takes no further request.

        public string this[string header] => Headers.TryGetValue(header, out var text) ? text : "";

        public bool Says(string header, string word) =>
            this[header].IndexOf(word, StringComparison.OrdinalIgnoreCase) >= 0;
    }

    /// <summary>
    /// HTTP/1.1 on one link. .NET Standard 2.0 has no client that suits: given its own check of
    /// certificates, HttpWebRequest on .NET connects anew for every request.
    /// </summary>
    sealed class HttpConnection
    {
        const int MaxHead = 1 << 16, MaxBody = 1 << 30;

        public readonly Link Link;
        public readonly string Origin;
        readonly byte[] buffer = new byte[1 << 14];
        int start, end; // Of what has arrived and has not been read.

        public HttpConnection(Uri url, Tls tls)
        {
            Origin = OriginOf(url);
            Link = new Link(Origin, url, url.Scheme == "https" ? tls : null);
        }

        public static string OriginOf(Uri url) => $"{url.Scheme}://{url.Authority}";

        /// <summary>An idle one has something to read only if the peer has hung up.</summary>
        public bool IsStale => start < end || Link.Socket.IsReadable;

        public HttpAnswer Read()
        {
            HttpAnswer answer;
            do
                answer = ReadHead();
            while (answer.Status < 200);
            var body = new MemoryStream();
            if (answer.Says("Transfer-Encoding", "chunked"))
            {
                ReadChunks(body);
            }
            else if (answer["Content-Length"] != "")
            {
                Copy(Size(answer["Content-Length"], NumberStyles.None), body);
            }
            else if (answer.Status != 204 && answer.Status != 304)
            {
                answer.IsLast = true;
                while (Fill())
                    Copy(end - start, body);
            }
            answer.Body = body.ToArray();
            return answer;
        }

        HttpAnswer ReadHead()
        {
            // An nng port greets at once, with no line break to wait for.
            if (Fill() && buffer[start] != 'H')
                throw Foreign();
            int room = MaxHead;
            Match first = Regex.Match(ReadLine(ref room), @"^HTTP/1\.([01]) ([1-5][0-9][0-9])");
            if (!first.Success)
                throw Foreign();
            var answer = new HttpAnswer { Status = Size(first.Groups[2].Value, NumberStyles.None) };
            for (string line; (line = ReadLine(ref room)) != "";)
            {
                string[] parts = line.Split(new[] { ':' }, 2);
                answer.Headers[parts[0]] = parts[parts.Length - 1].Trim();
            }
            answer.IsLast = first.Groups[1].Value == "0" || answer.Says("Connection", "close");
            return answer;
        }

        void ReadChunks(MemoryStream body)
        {
            while (true)
            {
                int room = MaxHead;
                int size = Size(ReadLine(ref room).Split(';')[0], NumberStyles.HexNumber);
                Copy(size, body);
                // A chunk ends with a line break, and the last may have trailers before that.
                while (ReadLine(ref room) != "")
                    if (size > 0)
                        throw Foreign();
                if (size == 0)
                    return;
            }
        }

        int Size(string text, NumberStyles style) =>
            int.TryParse(text, style, CultureInfo.InvariantCulture, out int size) && size >= 0
                ? size
                : throw Foreign();

        string ReadLine(ref int room)
        {
            var line = new StringBuilder();
            while (room-- > 0)
            {
                if (!Fill())
                    throw Closed();
                var next = (char)buffer[start++];
                if (next == '\n')
                    return line.ToString().TrimEnd('\r');
                line.Append(next);
            }
            throw Foreign();
        }

        void Copy(int size, MemoryStream body)
        {
            if (size > MaxBody - body.Length)
                throw new ProtocolException($"{Origin} sent an answer of over {MaxBody} bytes");
            while (size > 0)
            {
                int count = Fill() ? Math.Min(size, end - start) : throw Closed();
                body.Write(buffer, start, count);
                start += count;
                size -= count;
            }
        }

        // Returns whether there is a byte to read.
        bool Fill()
        {
            if (start == end)
            {
                start = end = 0;
                end = Link.Read(buffer, 0, buffer.Length);
            }
            return start < end;
        }

        static Exception Closed() => new IOException("the connection was closed");

        Exception Foreign() =>
            new ProtocolException($"{Origin} is not a Downrange daemon's HTTP address");
    }

    /// <summary>Connections kept between calls. The one idle longest makes room.</summary>
    sealed class HttpPool
    {
        const int MostIdle = 64;

        readonly List<HttpConnection> idle = new List<HttpConnection>();

        /// <summary>An open connection to that address, now the caller's; or null.</summary>
        public HttpConnection Take(Uri url)
        {
            string origin = HttpConnection.OriginOf(url);
            lock (idle)
            {
                for (int i; (i = idle.FindLastIndex(each => each.Origin == origin)) >= 0;)
                {
                    HttpConnection found = idle[i];
                    idle.RemoveAt(i);
                    if (!found.IsStale)
                        return found;
                    found.Link.Close();
                }
            }
            return null;
        }

        public void GiveBack(HttpConnection connection)
        {
            lock (idle)
            {
                idle.Add(connection);
                if (idle.Count <= MostIdle)
                    return;
                idle[0].Link.Close();
                idle.RemoveAt(0);
            }
        }

        public void Close()
        {
            lock (idle)
            {
                idle.ForEach(each => each.Link.Close());
                idle.Clear();
            }
        }
    }
}
