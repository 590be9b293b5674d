using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Downrange
{
    /// <summary>One call over HTTP, which carries files and whatever else nng does not.</summary>
    sealed class HttpCall : ITransport
    {
        const string Packed = "application/vnd.downrange.packed";

        readonly Client client;
        readonly Uri address;
        readonly byte[] head, body;
        readonly TimeSpan timeout;
        readonly bool isPacked;

        // `file` is an upload's, or else a packed frame.
        public HttpCall(Client client, string url, Operation operation,
                        Dictionary<string, object> fields, byte[] file, string key)
        {
            Url = url;
            isPacked = file != null && operation.Upload == null;
            if (!Uri.TryCreate(Url, UriKind.Absolute, out address) ||
                address.Scheme != "http" && address.Scheme != "https")
                throw new ArgumentException($"expected http://HOST:PORT or https://, not {Url}");
            if (key != null && key.Any(char.IsControl))
                throw new ArgumentException("an idempotency key takes no control character");
            this.client = client;
            timeout = operation.HttpOnly ? client.HttpTimeout : client.Timeout;

            string path = operation.Path, query = "";
            var rest = new Dictionary<string, object>();
            foreach (KeyValuePair<string, object> field in fields)
            {
                var text = Uri.EscapeDataString(field.Value as string ?? Json.Write(field.Value));
                if (path.Contains("{" + field.Key + "}"))
                {
                    path = path.Replace("{" + field.Key + "}", text);
                    continue;
                }
                query += (rest.Count == 0 ? "?" : "&") + Uri.EscapeDataString(field.Key);
                query += "=" + text;
                rest[field.Key] = field.Value;
            }
            if (path.Contains("{"))
                throw new ArgumentException($"a part of {path} is null");
            bool sendsJson =
                file == null && (operation.Verb == "POST" || operation.Verb == "PATCH");
            body = sendsJson ? Encoding.UTF8.GetBytes(Json.Write(rest)) : file;
            string target = address.AbsolutePath.TrimEnd('/') + path + (sendsJson ? "" : query);
            head = Head($"{operation.Verb} {target} HTTP/1.1", key,
                        operation.Upload ?? (isPacked ? Packed : "application/json"));
        }

        public string Url { get; }

        public bool RequestLeft { get; private set; }

        public TimeSpan RetryAfter { get; private set; }

        public ArraySegment<byte> Exchange()
        {
            RequestLeft = false;
            RetryAfter = TimeSpan.Zero;
            HttpConnection connection =
                client.Pool.Take(address) ?? new HttpConnection(address, client.Tls);
            HttpAnswer answer = null;
            try
            {
                answer = Ask(connection);
            }
            finally
            {
                // After a 503 the next connection may reach the daemon's successor.
                if (answer == null || answer.IsLast || answer.Status >= 500)
                    connection.Link.Close();
                else
                    client.Pool.GiveBack(connection);
            }
            RetryAfter = Delay(answer["Retry-After"]);
            return answer.Status < 300 || isPacked && answer["Content-Type"] == Packed
                ? new ArraySegment<byte>(answer.Body)
                : throw Refusal(answer);
        }

        // An attempt has given its connection back, or closed it.
        public void Close() { }

        byte[] Head(string firstLine, string key, string mediaType)
        {
            string host = address.HostNameType == UriHostNameType.IPv6 ? address.Host
                                                                       : address.IdnHost;
            string port = address.IsDefaultPort ? "" : $":{address.Port}";
            string text = $"{firstLine}\r\nHost: {host}{port}\r\n";
            if (key != null)
                text += $"Idempotency-Key: {key}\r\n";
            if (client.Token != null)
                text += $"Authorization: Bearer {client.Token}\r\n";
            if (body != null)
                text += $"Content-Type: {mediaType}\r\nContent-Length: {body.Length}\r\n";
            return Encoding.UTF8.GetBytes(text + "\r\n");
        }

        HttpAnswer Ask(HttpConnection connection)
        {
            Link link = connection.Link;
            link.Socket.Limit(timeout, eachStep: true);
            if (!link.Socket.IsOpen)
                link.Open();
            RequestLeft = true;
            link.Write(head, head.Length);
            bool isSent = true;
            try
            {
                if (body != null)
                    link.Write(body, body.Length);
            }
            catch (Exception error) when (Retry.IsBroken(error) && link.Socket.IsReadable)
            {
                isSent = false; // A file far over the limit is refused in mid-upload, but readably.
            }
            HttpAnswer answer = connection.Read();
            answer.IsLast |= !isSent;
            return answer;
        }

        // From a number of seconds or a date. Anything else is no delay.
        static TimeSpan Delay(string header)
        {
            CultureInfo plain = CultureInfo.InvariantCulture;
            if (double.TryParse(header, NumberStyles.None, plain, out var seconds) && seconds > 0)
                return TimeSpan.FromSeconds(Math.Min(seconds, int.MaxValue));
            bool isDate = DateTimeOffset.TryParseExact(header, "r", plain, DateTimeStyles.None,
                                                       out DateTimeOffset date);
            TimeSpan left = date - DateTimeOffset.UtcNow;
            return isDate && left > TimeSpan.Zero ? left : TimeSpan.Zero;
        }

        ProblemException Refusal(HttpAnswer answer)
        {
            var problem = new ProblemDetails { Detail = $"{Url} refused it" };
            try
            {
                problem.FromJson(
                    Json.Object(JsonParser.Parse(Encoding.UTF8.GetString(answer.Body))));
            }
            catch (Exception error) when (error is FormatException || error is ProtocolException)
            {
                // A proxy in front of the daemon words its refusals in its own way.
            }
            problem.Status = answer.Status;
            return ProblemException.From(problem);
        }
    }
}
