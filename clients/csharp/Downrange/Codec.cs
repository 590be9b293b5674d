using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Downrange
{
    /// <summary>How one type of value is written and read, both packed and as JSON.</summary>
    abstract class Codec<T>
    {
        /// <summary>What it takes in a record; for most types, a link.</summary>
        public virtual int Size => Header.LinkSize;

        public abstract void Pack(FrameWriter frame, int at, T value);
        public abstract T Unpack(FrameReader frame, int at);
        public virtual object ToJson(T value) => value;
        public virtual T FromJson(object json) => Json.As<T>(json);
    }

    sealed class BoolCodec : Codec<bool>
    {
        public override int Size => 1;
        public override void Pack(FrameWriter frame, int at, bool value) =>
            frame.Put(at, value ? 1 : 0, 1);
        public override bool Unpack(FrameReader frame, int at) => frame.Get(at, 1) != 0;
    }

    sealed class IntCodec : Codec<long>
    {
        public override int Size => 8;
        public override void Pack(FrameWriter frame, int at, long value) => frame.Put(at, value, 8);
        public override long Unpack(FrameReader frame, int at) => frame.Get(at, 8);
    }

    sealed class RealCodec : Codec<double>
    {
        public override int Size => 8;
        public override void Pack(FrameWriter frame, int at, double value) => frame.Real(at, value);
        public override double Unpack(FrameReader frame, int at) => frame.Real(at);
        public override double FromJson(object json) => Json.Real(json);
    }

    class TextCodec : Codec<string>
    {
        public override void Pack(FrameWriter frame, int at, string value) => frame.Text(at, value);
        public override string Unpack(FrameReader frame, int at) => frame.Text(at);
    }

    /// <summary>The game's own data, which it holds as JSON text.</summary>
    sealed class JsonCodec : TextCodec
    {
        public override object ToJson(string value) => JsonParser.Parse(value);
        public override string FromJson(object json) => Json.Write(json);
    }

    sealed class Vec3Codec : Codec<Vec3>
    {
        public override int Size => 24;

        public override void Pack(FrameWriter frame, int at, Vec3 value)
        {
            frame.Real(at, value.X);
            frame.Real(at + 8, value.Y);
            frame.Real(at + 16, value.Z);
        }

        public override Vec3 Unpack(FrameReader frame, int at) =>
            new Vec3(frame.Real(at), frame.Real(at + 8), frame.Real(at + 16));
        public override object ToJson(Vec3 value) => new List<object> { value.X, value.Y, value.Z };
        public override Vec3 FromJson(object json) =>
            new Vec3(Json.Real(json, 0), Json.Real(json, 1), Json.Real(json, 2));
    }

    sealed class QuatCodec : Codec<Quat>
    {
        public override int Size => 32;

        public override void Pack(FrameWriter frame, int at, Quat value)
        {
            frame.Real(at, value.X);
            frame.Real(at + 8, value.Y);
            frame.Real(at + 16, value.Z);
            frame.Real(at + 24, value.W);
        }

        public override Quat Unpack(FrameReader frame, int at) =>
            new Quat(frame.Real(at), frame.Real(at + 8), frame.Real(at + 16), frame.Real(at + 24));
        public override object ToJson(Quat value) =>
            new List<object> { value.X, value.Y, value.Z, value.W };
        public override Quat FromJson(object json) => new Quat(
            Json.Real(json, 0), Json.Real(json, 1), Json.Real(json, 2), Json.Real(json, 3));
    }

    sealed class AnglesCodec : Codec<YawPitch>
    {
        public override int Size => 16;

        public override void Pack(FrameWriter frame, int at, YawPitch value)
        {
            frame.Real(at, value.Yaw);
            frame.Real(at + 8, value.Pitch);
        }

        public override YawPitch Unpack(FrameReader frame, int at) =>
            new YawPitch(frame.Real(at), frame.Real(at + 8));
        public override object ToJson(YawPitch value) =>
            new List<object> { value.Yaw, value.Pitch };
        public override YawPitch FromJson(object json) =>
            new YawPitch(Json.Real(json, 0), Json.Real(json, 1));
    }

    /// <summary>Writes the fields of flat records, whose numbers have 32 bits.</summary>
    static class FlatFields
    {
        // .NET Standard 2.0 has no BitConverter.SingleToInt32Bits.
        [StructLayout(LayoutKind.Explicit)]
        struct Bits
        {
            [FieldOffset(0)] public float Number;
            [FieldOffset(0)] public int Word;
        }

        public static void Floats(this FrameWriter frame, int at, double value) =>
            frame.Put(at, new Bits { Number = (float)value }.Word, 4);

        public static void Floats(this FrameWriter frame, int at, YawPitch value)
        {
            frame.Floats(at, value.Yaw);
            frame.Floats(at + 4, value.Pitch);
        }

        public static void Floats(this FrameWriter frame, int at, Vec3 value)
        {
            frame.Floats(at, value.X);
            frame.Floats(at + 4, value.Y);
            frame.Floats(at + 8, value.Z);
        }

        public static void Floats(this FrameWriter frame, int at, Quat value)
        {
            frame.Floats(at, new Vec3(value.X, value.Y, value.Z));
            frame.Floats(at + 12, value.W);
        }
    }

    /// <summary>An unknown number is passed on, and an unknown name becomes -1.</summary>
    sealed class EnumCodec<T> : Codec<T>
    {
        // Delegates, since a cast from a type parameter would box.
        public readonly Func<T, int> ToNumber;
        public readonly Func<int, T> FromNumber;
        readonly string[] names;

        public EnumCodec(Func<T, int> toNumber, Func<int, T> fromNumber, string[] names)
        {
            ToNumber = toNumber;
            FromNumber = fromNumber;
            this.names = names;
        }

        public override void Pack(FrameWriter frame, int at, T value) =>
            frame.Put(at, ToNumber(value), 4);
        public override T Unpack(FrameReader frame, int at) =>
            FromNumber(unchecked((int)frame.Get(at, 4)));

        public override object ToJson(T value)
        {
            int number = ToNumber(value);
            return number >= 0 && number < names.Length ? (object)names[number] : (long)number;
        }

        public override T FromJson(object json) =>
            FromNumber(Array.IndexOf(names, Json.As<string>(json)));
    }

    class ListCodec<T> : Codec<IList<T>>
    {
        readonly Codec<T> item;

        public ListCodec(Codec<T> item) { this.item = item; }

        public override void Pack(FrameWriter frame, int at, IList<T> value)
        {
            int first = frame.Section(at, value.Count, item.Size);
            for (int i = 0; i < value.Count; i++)
                item.Pack(frame, first + i * item.Size, value[i]);
        }

        public override IList<T> Unpack(FrameReader frame, int at)
        {
            int first = frame.Section(at, item.Size, out int count, out int size);
            var items = new List<T>(count);
            for (int i = 0; i < count; i++)
                items.Add(item.Unpack(frame, first + i * size));
            return items;
        }

        public override object ToJson(IList<T> value) => value.Select(item.ToJson).ToList();
        public override IList<T> FromJson(object json) =>
            Json.As<List<object>>(json).Select(item.FromJson).ToList();
    }

    sealed class FlagsCodec<T> : ListCodec<T>
    {
        const int Bits = 32;
        readonly EnumCodec<T> item;

        public FlagsCodec(EnumCodec<T> item) : base(item) { this.item = item; }

        public override void Pack(FrameWriter frame, int at, IList<T> value)
        {
            for (int i = 0; i < value.Count; i++)
            {
                int bit = item.ToNumber(value[i]);
                if (bit < 0 || bit >= Bits)
                    throw new ArgumentException($"{bit} is no {typeof(T).Name}");
                frame.SetBit(at, bit);
            }
        }

        public override IList<T> Unpack(FrameReader frame, int at)
        {
            long bits = frame.Get(at, 4);
            return Enumerable.Range(0, Bits).Where(bit => (bits >> bit & 1) != 0)
                .Select(item.FromNumber).ToList();
        }
    }

    sealed class MapCodec<T> : Codec<IDictionary<string, T>>
    {
        readonly Codec<T> item;

        public MapCodec(Codec<T> item) { this.item = item; }

        public override void Pack(FrameWriter frame, int at, IDictionary<string, T> value)
        {
            int size = Header.LinkSize + item.Size, place = frame.Section(at, value.Count, size);
            foreach (KeyValuePair<string, T> entry in value)
            {
                frame.Text(place, entry.Key);
                item.Pack(frame, place + Header.LinkSize, entry.Value);
                place += size;
            }
        }

        public override IDictionary<string, T> Unpack(FrameReader frame, int at)
        {
            int place = frame.Section(at, Header.LinkSize + item.Size, out int count, out int size);
            var map = new Dictionary<string, T>();
            for (int i = 0; i < count; i++, place += size)
                map[frame.Text(place)] = item.Unpack(frame, place + Header.LinkSize);
            return map;
        }

        public override object ToJson(IDictionary<string, T> value) =>
            value.ToDictionary(entry => entry.Key, entry => item.ToJson(entry.Value));
        public override IDictionary<string, T> FromJson(object json) =>
            Json.Object(json).ToDictionary(entry => entry.Key, entry => item.FromJson(entry.Value));
    }

    sealed class MessageCodec<T> : Codec<T> where T : Message, new()
    {
        public override void Pack(FrameWriter frame, int at, T value) =>
            value.Pack(frame, frame.Section(at, 1, value.PackedSize()));
        public override T Unpack(FrameReader frame, int at) => Unpack(frame, at, null);

        public T Unpack(FrameReader frame, int at, T spare)
        {
            T message = spare ?? new T();
            frame.One(at, message);
            return message;
        }

        public override object ToJson(T value) => value.ToJson();

        public override T FromJson(object json)
        {
            var message = new T();
            message.FromJson(Json.Object(json));
            return message;
        }
    }

    sealed class MessageListCodec<T> : Codec<MessageList<T>> where T : Message, new()
    {
        readonly int leastSize;

        public MessageListCodec(int leastSize = Header.MaskSize) { this.leastSize = leastSize; }

        public override void Pack(FrameWriter frame, int at, MessageList<T> value)
        {
            int size = leastSize;
            for (int i = 0; i < value.Count; i++)
                size = Math.Max(size, value[i].PackedSize());
            int first = frame.Section(at, value.Count, size);
            for (int i = 0; i < value.Count; i++)
                value[i].Pack(frame, first + i * size);
        }

        public override MessageList<T> Unpack(FrameReader frame, int at) =>
            Unpack(frame, at, new MessageList<T>());

        public MessageList<T> Unpack(FrameReader frame, int at, MessageList<T> list)
        {
            int first = frame.Section(at, Header.MaskSize, out int count, out int size);
            for (int i = 0; i < count; i++)
                frame.Fill(list.Add(), first + i * size, size);
            list.SendEmpty = true;
            return list;
        }

        public override object ToJson(MessageList<T> value) =>
            value.Select(message => (object)message.ToJson()).ToList();
        public override MessageList<T> FromJson(object json) =>
            FromJson(json, new MessageList<T>());

        public MessageList<T> FromJson(object json, MessageList<T> list)
        {
            foreach (object item in Json.As<List<object>>(json))
                list.Add().FromJson(Json.Object(item));
            list.SendEmpty = true;
            return list;
        }
    }
}
