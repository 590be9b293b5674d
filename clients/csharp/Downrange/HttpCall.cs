using System;
using System.Collections.Generic;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Text;

namespace Downrange
{
    /// <summary>One call over HTTP, which carries files and whatever else nng does not.</summary>
    sealed class HttpCall : ITransport
    {
        const string Packed = "application/vnd.downrange.packed";

        readonly Operation operation;
        readonly string address, key, token;
        readonly byte[] body;
        readonly int timeout;
        readonly bool isPacked;
        readonly Tls tls;
        string distrust; // Why the latest attempt refused the certificate, or null.

        // `file` is an upload's, or else a packed frame.
        public HttpCall(Client client, string url, Operation operation,
                        Dictionary<string, object> fields, byte[] file, string key)
        {
            Url = url;
            isPacked = file != null && operation.Upload == null;
            if (!Uri.TryCreate(Url, UriKind.Absolute, out Uri parsed) ||
                parsed.Scheme != "http" && parsed.Scheme != "https")
                throw new ArgumentException($"expected http://HOST:PORT or https://, not {Url}");
            this.operation = operation;
            this.key = key;
            token = client.Token;
            tls = client.Tls;
            TimeSpan patience = operation.HttpOnly ? client.HttpTimeout : client.Timeout;
            timeout = (int)Math.Min(patience.TotalMilliseconds, int.MaxValue);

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
                query += (rest.Count == 0 ? "?" : "&") + field.Key + "=" + text;
                rest[field.Key] = field.Value;
            }
            if (path.Contains("{"))
                throw new ArgumentException($"a part of {path} is null");
            bool sendsJson =
                file == null && (operation.Verb == "POST" || operation.Verb == "PATCH");
            body = sendsJson ? Encoding.UTF8.GetBytes(Json.Write(rest)) : file;
            address = Url.TrimEnd('/') + path + (sendsJson ? "" : query);
        }

        public string Url { get; }

        public bool RequestLeft { get; private set; }

        public ArraySegment<byte> Exchange()
        {
            RequestLeft = true;
            distrust = null;
            try
            {
                using (var response = (HttpWebResponse)Send())
                {
                    // A redirect that is not followed arrives as if it were a success.
                    if ((int)response.StatusCode >= 300)
                        throw Refusal(response);
                    return new ArraySegment<byte>(Read(response));
                }
            }
            catch (WebException error) when (error.Response is HttpWebResponse)
            {
                using (var response = (HttpWebResponse)error.Response)
                    return isPacked && response.ContentType == Packed
                        ? new ArraySegment<byte>(Read(response))
                        : throw Refusal(response);
            }
            catch (WebException error)
            {
                if (distrust != null || Tls.IsRefusal(error))
                    throw new TlsException(Url, distrust, error);
                RequestLeft = !NeverConnected(error);
                throw;
            }
        }

        // No connection outlives its attempt.
        public void Close() { }

        // .NET Core reports a refused connection only through the inner exception.
        static bool NeverConnected(WebException error) =>
            error.Status == WebExceptionStatus.ConnectFailure ||
            error.Status == WebExceptionStatus.NameResolutionFailure ||
            (error.GetBaseException() as SocketException)?.SocketErrorCode ==
            SocketError.ConnectionRefused;

        WebResponse Send()
        {
            HttpWebRequest request = WebRequest.CreateHttp(address);
            request.Method = operation.Verb;
            request.Proxy = null;
            request.KeepAlive = request.AllowAutoRedirect = false;
            request.Timeout = request.ReadWriteTimeout = timeout;
            request.ClientCertificates = tls.Certificates;
            // This also overrides any callback that the game has set for the whole process.
            request.ServerCertificateValidationCallback = (_, shown, sent, errors) =>
                (distrust = tls.Judge(request.RequestUri.IdnHost, shown, sent, errors)) == null;
            if (key != null)
                request.Headers["Idempotency-Key"] = key;
            if (token != null)
                request.Headers["Authorization"] = "Bearer " + token;
            if (body != null)
                Upload(request);
            return request.GetResponse();
        }

        void Upload(HttpWebRequest request)
        {
            request.ContentType = operation.Upload ?? (isPacked ? Packed : "application/json");
            request.ContentLength = body.Length;
            try
            {
                using (Stream stream = request.GetRequestStream())
                    stream.Write(body, 0, body.Length);
            }
            catch (IOException)
            {
                // A file over the limit is refused in mid-upload; the refusal can still be read.
            }
        }

        static byte[] Read(WebResponse response)
        {
            var whole = new MemoryStream();
            using (Stream stream = response.GetResponseStream())
                stream.CopyTo(whole);
            if (whole.Length < response.ContentLength)
                throw new IOException("the connection was closed");
            return whole.ToArray();
        }

        ProblemException Refusal(HttpWebResponse response)
        {
            var problem = new ProblemDetails { Detail = $"{Url} refused it" };
            try
            {
                problem.FromJson(Json.Object(JsonParser.Parse(
                    Encoding.UTF8.GetString(Read(response)))));
            }
            catch (Exception error) when (error is FormatException || error is ProtocolException)
            {
                // A proxy in front of the daemon words its refusals in its own way.
            }
            problem.Status = (int)response.StatusCode;
            return ProblemException.From(problem);
        }
    }
}
