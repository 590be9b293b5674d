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

        public void Trust(string path)
        {
            authorities = path == null ? null : Read(path);
            CaFile = path;
        }

        /// <summary>Why the daemon's certificate is not trusted, or null if it is.</summary>
        public string Judge(X509Certificate shown, X509Chain sent, SslPolicyErrors errors)
        {
            if (shown == null)
                return "it showed no certificate";
            if (errors.HasFlag(SslPolicyErrors.RemoteCertificateNameMismatch))
                return "its certificate is for another host name";
            if (authorities == null)
                return errors == SslPolicyErrors.None
                    ? null : "its certificate is not trusted by the system";
            return LeadsToAnAuthority(new X509Certificate2(shown.GetRawCertData()), sent)
                ? null : "its certificate is not trusted by CaFile";
        }

        // .NET Standard 2.0 cannot be given other roots. So the chain may have no fault but that
        // its root is unknown, and that root must be one of ours.
        bool LeadsToAnAuthority(X509Certificate2 leaf, X509Chain sent)
        {
            using (var chain = new X509Chain())
            {
                X509ChainPolicy policy = chain.ChainPolicy;
                policy.RevocationMode = X509RevocationMode.NoCheck;
                policy.ApplicationPolicy.Add(new Oid(ServerAuthentication));
                policy.ExtraStore.AddRange(authorities);
                if (sent != null)
                {
                    policy.ExtraStore.AddRange(sent.ChainPolicy.ExtraStore);
                    foreach (X509ChainElement link in sent.ChainElements)
                        policy.ExtraStore.Add(link.Certificate);
                }
                chain.Build(leaf);
                X509ChainElementCollection links = chain.ChainElements;
                byte[] root = links[links.Count - 1].Certificate.RawData;
                return chain.ChainStatus.All(
                           each => (each.Status & ~X509ChainStatusFlags.UntrustedRoot) == 0) &&
                       authorities.Any(each => each.RawData.SequenceEqual(root));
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
