using System;
using System.Collections.Generic;
using System.Linq;
using System.Net;
using System.Security.Cryptography.X509Certificates;
using System.Text;

namespace Downrange
{
    /// <summary>
    /// Whom a certificate is for, by its subjectAltName. Mono reports no wrong name for a chain
    /// that the system does not trust, and .NET Standard 2.0 has no reader for the extension.
    /// </summary>
    static class HostNames
    {
        const string SubjectAltName = "2.5.29.17";
        const byte Sequence = 0x30, DnsName = 0x82, IpAddress = 0x87; // Tags in DER.

        public static bool Include(X509Certificate2 certificate, string host) =>
            certificate.Extensions.Cast<X509Extension>()
                .Any(each => each.Oid.Value == SubjectAltName && Include(each.RawData, host));

        public static bool Include(byte[] extension, string host)
        {
            byte[] names = Values(extension, Sequence).FirstOrDefault() ?? new byte[0];
            return IPAddress.TryParse(host, out IPAddress address)
                ? Values(names, IpAddress).Any(ip => ip.SequenceEqual(address.GetAddressBytes()))
                : Values(names, DnsName).Any(each => Covers(Encoding.ASCII.GetString(each), host));
        }

        // A star stands for the whole first label, before two labels at least.
        static bool Covers(string name, string host)
        {
            int dot = host.IndexOf('.');
            bool isWild = name.StartsWith("*.", StringComparison.Ordinal) &&
                          name.LastIndexOf('.') > 1 && dot > 0;
            return string.Equals(name, isWild ? "*" + host.Substring(dot) : host,
                                 StringComparison.OrdinalIgnoreCase);
        }

        // The contents of the items with this tag, as far as the bytes are well formed.
        static IEnumerable<byte[]> Values(byte[] bytes, byte tag)
        {
            for (int at = 0; at + 2 <= bytes.Length;)
            {
                bool isWanted = bytes[at++] == tag;
                int size = bytes[at++];
                if (size >= 0x80)
                {
                    int digits = size - 0x80;
                    if (digits < 1 || digits > 3 || digits > bytes.Length - at)
                        yield break;
                    for (size = 0; digits > 0; digits--)
                        size = size << 8 | bytes[at++];
                }
                if (size > bytes.Length - at)
                    yield break;
                if (isWanted)
                    yield return new ArraySegment<byte>(bytes, at, size).ToArray();
                at += size;
            }
        }
    }
}
