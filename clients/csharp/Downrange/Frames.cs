using System;
using System.Collections.Generic;
using System.Text;

namespace Downrange
{
    /// <summary>The header of a packed frame.</summary>
    static class Header
    {
        public const int Magic = 'D' | 'R' << 8 | 'P' << 16 | 'K' << 24;
        public const int Version = 1, Size = 32;
        public const int VersionAt = 4, OperationAt = 6, SizeAt = 8, StatusAt = 12;
        public const int HeaderSizeAt = 14, BodyAt = 16, WorldAt = 20, KeyAt = 24, TokenAt = 28;
        public const int LinkSize = 4, MaskSize = 8, SectionSize = 8;
    }

    /// <summary>Builds one request after another in the same buffer.</summary>
    sealed class FrameWriter
    {
        public byte[] Bytes = new byte[1024];
        public int Length;

        /// <summary>An `epoch` other than 0 is the `if_epoch`, unless `body` has one.</summary>
        public void Request(Operation operation, Message body, string world, char[] key,
                            string token, long epoch)
        {
            Length = 0;
            Append(Header.Size);
            if (world != null)
                Text(Header.WorldAt, world);
            if (key != null)
                Text(Header.KeyAt, key);
            if (token != null)
                Text(Header.TokenAt, token);
            int size = Math.Max(body.PackedSize(), epoch == 0 ? 0 : operation.EpochAt + 8);
            int record = Section(Header.BodyAt, 1, size);
            if (epoch != 0)
                Put(Claim(record, operation.EpochBit, operation.EpochAt), epoch, 8);
            body.Pack(this, record);
            Put(0, Header.Magic, 4);
            Put(Header.VersionAt, Header.Version, 2);
            Put(Header.OperationAt, operation.Packed, 2);
            Put(Header.SizeAt, Length, 4);
            Put(Header.HeaderSizeAt, Header.Size, 2);
        }

        public void Put(int at, long value, int size)
        {
            for (int i = 0; i < size; i++)
                Bytes[at + i] = (byte)(value >> 8 * i & 0xff);
        }

        public void Real(int at, double value) => Put(at, BitConverter.DoubleToInt64Bits(value), 8);

        public void Text(int at, string text)
        {
            int start = AppendText(at, Encoding.UTF8.GetByteCount(text));
            Encoding.UTF8.GetBytes(text, 0, text.Length, Bytes, start);
        }

        void Text(int at, char[] text)
        {
            int start = AppendText(at, Encoding.UTF8.GetByteCount(text));
            Encoding.UTF8.GetBytes(text, 0, text.Length, Bytes, start);
        }

        /// <summary>Links a section of zeros from `at`, and returns its first record.</summary>
        public int Section(int at, int count, int size)
        {
            int link = Append(checked(Header.SectionSize + count * size));
            Put(at, link, Header.LinkSize);
            Put(link, count, 4);
            Put(link + 4, size, 4);
            return link + Header.SectionSize;
        }

        /// <summary>Marks a field of the record at `at` as present, and returns its slot.</summary>
        public int Claim(int at, int bit, int offset)
        {
            SetBit(at, bit);
            return at + offset;
        }

        public void Mask(int at, IList<string> chosen, string[] names)
        {
            for (int i = 0; i < chosen.Count; i++)
            {
                int bit = Array.IndexOf(names, chosen[i]);
                if (bit < 0)
                    throw new ArgumentException($"Unset names `{chosen[i]}`, which is none of: " +
                                                string.Join(", ", names));
                SetBit(at, bit);
            }
        }

        public void SetBit(int at, int bit) => Bytes[at + bit / 8] |= (byte)(1 << bit % 8);

        // Links a text of `size` bytes from `at`, and returns where they go.
        int AppendText(int at, int size)
        {
            int link = Append(4 + size + 1);
            Put(at, link, Header.LinkSize);
            Put(link, size, 4);
            return link + 4;
        }

        int Append(int size)
        {
            int start = Length;
            Length = checked(start + size);
            if (Length > Bytes.Length)
                Array.Resize(ref Bytes, Math.Max(Length, 2 * Bytes.Length));
            Array.Clear(Bytes, start, size);
            return start;
        }
    }

    /// <summary>One message's place in a reply.</summary>
    struct Record
    {
        public int Start, Size;
        public long Present;

        public bool Has(int bit) => (Present >> bit & 1) != 0;

        public int Slot(int offset, int size)
        {
            if (offset + size > Size)
                throw new ProtocolException("a field of the answer runs past its record");
            return Start + offset;
        }
    }

    /// <summary>Reads replies, checking every link.</summary>
    sealed class FrameReader
    {
        const int LongestKeptText = 64;

        // The same few names arrive every tick, so each is made a string only once.
        readonly string[] kept = new string[1024];
        byte[] bytes;
        int length;

        public static bool IsPacked(byte[] bytes, int length) =>
            length >= 4 && (bytes[0] | bytes[1] << 8 | bytes[2] << 16 | bytes[3] << 24) ==
            Header.Magic;

        /// <summary>Fills `reply`, or throws the frame's problem.</summary>
        public void Reply(byte[] frame, int frameLength, int operation, Message reply)
        {
            bytes = frame;
            length = frameLength;
            if (Get(Header.VersionAt, 2) != Header.Version || Get(Header.SizeAt, 4) != length)
                throw new ProtocolException("the answer's version or size is wrong");
            if (Get(Header.StatusAt, 2) >= 400)
                throw ProblemException.From(Codecs.Problem.Unpack(this, Header.BodyAt));
            if (Get(Header.OperationAt, 2) != operation)
                throw new ProtocolException("the answer is for another operation");
            One(Header.BodyAt, reply);
        }

        public long Get(int at, int size)
        {
            Within(at, size);
            long value = 0;
            for (int i = 0; i < size; i++)
                value |= (long)bytes[at + i] << 8 * i;
            return value;
        }

        public double Real(int at) => BitConverter.Int64BitsToDouble(Get(at, 8));

        public string Text(int at)
        {
            int link = Count(at), size = Count(link), start = link + 4;
            Within(start, size + 1L);
            if (size > LongestKeptText)
                return Encoding.UTF8.GetString(bytes, start, size);
            int hash = 0;
            for (int i = 0; i < size; i++)
                hash = (hash * 31 + bytes[start + i]) % 65521;
            int place = hash % kept.Length;
            if (!IsAscii(kept[place], start, size))
                kept[place] = Encoding.UTF8.GetString(bytes, start, size);
            return kept[place];
        }

        /// <summary>Returns the first record of the section that `at` links to.</summary>
        public int Section(int at, int leastSize, out int count, out int size)
        {
            int link = Count(at);
            count = Count(link);
            size = count == 0 ? leastSize : Count(link + 4);
            if (size < leastSize)
                throw new ProtocolException("the answer has records that are too short");
            Within(link + Header.SectionSize, (long)count * size);
            return link + Header.SectionSize;
        }

        public void One(int at, Message message)
        {
            int first = Section(at, Header.MaskSize, out int count, out int size);
            if (count != 1)
                throw new ProtocolException("the answer has a list in place of a message");
            message.Reset();
            Fill(message, first, size);
        }

        public void Fill(Message message, int at, int size) =>
            message.Unpack(this, new Record { Start = at, Size = size, Present = Get(at, 8) });

        // A link, length or count, none of which can exceed the frame's size.
        int Count(int at)
        {
            long value = Get(at, 4);
            Within(0, value);
            return (int)value;
        }

        void Within(int start, long size)
        {
            if (start + size > length)
                throw new ProtocolException("a part of the answer is out of bounds");
        }

        bool IsAscii(string text, int start, int size)
        {
            if (text == null || text.Length != size)
                return false;
            for (int i = 0; i < size; i++)
                if (text[i] != bytes[start + i] || text[i] > 127)
                    return false;
            return true;
        }
    }
}
