using System;
using System.IO;
using System.Linq;
using System.Net.Security;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using System.Text.RegularExpressions;

namespace Downrange
{
    /// <summary>Whom a client trusts and what it shows, on both transports.</summary>
    sealed class Tls
    {
        const string ServerAuthentication = "1.3.6.1.5.5.7.3.1";

        X509Certificate2[] authorities; // Null for the system's.

        public string CaFile { get; private set; }

        public X509Certificate2 Certificate { get; set; }

        public X509CertificateCollection Certificates =>
            Certificate == null ? new X509CertificateCollection()
                                : new X509CertificateCollection { Certificate };

        /// <summary>For a daemon that hangs up in a handshake with no alert.</summary>
        public Exception HungUp(Exception cause) => new IOException(
            $"the TLS handshake broke off ({cause.GetBaseException().Message}){Hint}", cause);

        public TlsException Refused(string url, Exception cause) =>
            new TlsException(url, cause.GetBaseException().Message + Hint, cause);

        string Hint => Certificate == null ? "; it may want a client certificate" : "";

        public void Trust(string path)
        {
            authorities = path == null ? null : Read(path);
            CaFile = path;
        }

        /// <summary>Why the daemon's certificate is not trusted, or null if it is.</summary>
        public string Judge(string host, X509Certificate shown, X509Chain sent,
                            SslPolicyErrors errors)
        {
            if (shown == null)
                return "it showed no certificate";
            var leaf = new X509Certificate2(shown.GetRawCertData());
            if (!HostNames.Include(leaf, host))
                return "its certificate is for another host name";
            if (authorities == null)
                return errors == SslPolicyErrors.None
                    ? null : "its certificate is not trusted by the system";
            if (DateTime.Now < leaf.NotBefore || DateTime.Now > leaf.NotAfter)
                return "its certificate has expired, or is not valid yet";
            // Mono's chains ignore an ApplicationPolicy.
            if (!leaf.Extensions.OfType<X509EnhancedKeyUsageExtension>().All(AllowsServing))
                return "its certificate is not meant for a server";
            try
            {
                return IsAuthority(leaf) || LeadsToAnAuthority(leaf, sent)
                    ? null : "its certificate is not trusted by CaFile";
            }
            catch (Exception error) when (error is NotSupportedException ||
                                          error is CryptographicException)
            {
                return $"this runtime cannot check its certificate ({error.Message}); use RSA " +
                       "keys, or put the daemon's own certificate in CaFile";
            }
        }

        static bool AllowsServing(X509EnhancedKeyUsageExtension uses) =>
            uses.EnhancedKeyUsages.Cast<Oid>().Any(use => use.Value == ServerAuthentication);

        bool IsAuthority(X509Certificate2 certificate) =>
            authorities.Any(each => each.RawData.SequenceEqual(certificate.RawData));

        // .NET Standard 2.0 cannot be given other roots. So the chain may have no fault but that
        // its root is unknown, and that root must be one of ours.
        bool LeadsToAnAuthority(X509Certificate2 leaf, X509Chain sent)
        {
            using (var chain = new X509Chain())
            {
                X509ChainPolicy policy = chain.ChainPolicy;
                policy.RevocationMode = X509RevocationMode.NoCheck;
                policy.ExtraStore.AddRange(authorities);
                if (sent != null)
                {
                    policy.ExtraStore.AddRange(sent.ChainPolicy.ExtraStore);
                    foreach (X509ChainElement link in sent.ChainElements)
                        policy.ExtraStore.Add(link.Certificate);
                }
                chain.Build(leaf);
                X509ChainElementCollection links = chain.ChainElements;
                return chain.ChainStatus.All(
                           each => (each.Status & ~X509ChainStatusFlags.UntrustedRoot) == 0) &&
                       IsAuthority(links[links.Count - 1].Certificate);
            }
        }

        static X509Certificate2[] Read(string path)
        {
            MatchCollection blocks = Regex.Matches(
                File.ReadAllText(path), "-----BEGIN CERTIFICATE-----([^-]+)-----END");
            if (blocks.Count == 0)
                throw new ArgumentException($"{path} holds no PEM certificate");
            return blocks.Cast<Match>()
                .Select(block => Convert.FromBase64String(block.Groups[1].Value))
                .Select(bytes => new X509Certificate2(bytes))
                .ToArray();
        }
    }
}
