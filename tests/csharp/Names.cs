// Reading a subjectAltName. tests/secure_clients has the real handshakes.
using System.Linq;
using System.Text;
using Downrange;

static partial class Checks
{
    static byte[] Item(int tag, byte[] value) =>
        new byte[] { (byte)tag, 0x82, (byte)(value.Length >> 8), (byte)value.Length }
            .Concat(value).ToArray();

    static byte[] Named(int tag, string name) => Item(tag, Encoding.ASCII.GetBytes(name));

    static void HostNamesMatchWholeLabels()
    {
        byte[] names = Item(0x30, new[]
        {
            Named(0x82, new string('x', 300)), Named(0x82, "*.Range.test"), Named(0x82, "*.test"),
            Named(0x82, "a*.b.test"), Named(0x82, "nul.test\0.x"), Named(0x82, "192.0.2.9"),
            Named(0x81, "mail.test"), Item(0x87, new byte[] { 192, 0, 2, 1 }),
        }.SelectMany(item => item).ToArray());

        foreach (string host in new[] { "eu.range.test", "192.0.2.1" })
            Equal(HostNames.Include(names, host), true);
        foreach (string host in new[] { "range.test", "a.eu.range.test", ".range.test", "ab.b.test",
                                        "nul.test", "192.0.2.9", "mail.test", "test" })
            Equal(HostNames.Include(names, host), false);
        for (int size = 0; size < names.Length; size++)
            Equal(HostNames.Include(names.Take(size).ToArray(), "192.0.2.1"), false);
    }
}
