// The formats, with no daemon.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Downrange;

static partial class Checks
{
    static byte[] Frame(string name)
    {
        string hex = File.ReadAllText($"proto/golden/{name}.hex").Replace("\n", "");
        return Enumerable.Range(0, hex.Length / 2)
            .Select(i => Convert.ToByte(hex.Substring(2 * i, 2), 16)).ToArray();
    }

    // The same text for the same values, in whatever order their members came.
    static string Canonical(object json)
    {
        if (json is List<object>)
            return $"[{string.Join(",", ((List<object>)json).Select(Canonical))}]";
        var members = (json as Dictionary<string, object>)?.OrderBy(each => each.Key)
            .Select(each => $"{each.Key}:{Canonical(each.Value)}");
        return members == null ? Json.Write(json) : $"{{{string.Join(",", members)}}}";
    }

    static void GoldenVectors()
    {
        var calls = new Dictionary<object, Tuple<Operation, Message, Message>>
        {
            ["tick"] = Call<TickRequest, TickReply>(Operations.Tick),
            ["fire"] = Call<Command, CommandReply>(Operations.Fire),
            ["lanes"] = Call<LanesRequest, LanesReply>(Operations.Lanes),
            ["trace"] = Call<TraceRequest, TraceReply>(Operations.Trace),
            ["ticks"] = Call<TicksRequest, TicksReply>(Operations.Ticks),
        };
        // Everything is reused from one vector to the next, so anything left over would show.
        var writer = new FrameWriter();
        var reader = new FrameReader();
        int written = 0, read = 0;
        string[] paths = Directory.GetFiles("proto/golden", "*.json");
        foreach (string path in paths.Concat(paths.Reverse()))
        {
            var vector = Json.Object(JsonParser.Parse(File.ReadAllText(path)));
            Func<string, string> text = name =>
                Json.Has(vector, name) ? (string)vector[name] : null;
            byte[] frame = Frame(Path.GetFileNameWithoutExtension(path));
            var call = calls[vector["method"]];
            if (Json.Has(vector, "result"))
            {
                reader.Reply(frame, frame.Length, call.Item1.Packed, call.Item3);
                Equal(Canonical(call.Item3.ToJson()), Canonical(vector["result"]));
                read++;
            }
            else if (Json.Has(vector, "params") && !Json.Has(vector, "newer"))
            {
                call.Item2.Reset();
                call.Item2.FromJson(Json.Object(vector["params"]));
                writer.Request(call.Item1, call.Item2, text("world"),
                               text("key")?.ToCharArray(), text("token"), 0);
                Equal(BitConverter.ToString(writer.Bytes, 0, writer.Length),
                      BitConverter.ToString(frame));
                written++;
            }
        }
        Equal(written >= 12 && read >= 10, true);
        Equal(Throws<InvalidException>(() => ReadTick(Frame("problem_reply"))).Message,
              "`position` must be finite (422 invalid at /actors/0/position)");
    }

    static Tuple<Operation, Message, Message> Call<TRequest, TReply>(Operation operation)
        where TRequest : Message, new() where TReply : Message, new() =>
        new Tuple<Operation, Message, Message>(operation, new TRequest(), new TReply());

    static void ReadTick(byte[] frame) =>
        new FrameReader().Reply(frame, frame.Length, Operations.Tick.Packed, new TickReply());

    static void DamagedRepliesThrowOnlyOurExceptions()
    {
        byte[] whole = Frame("tick_reply");
        int refused = 0;
        for (int at = 12; at < whole.Length; at++)
        {
            byte[] cut = whole.Take(at).ToArray(), damaged = whole.ToArray();
            BitConverter.GetBytes(at).CopyTo(cut, Header.SizeAt);
            Throws<ProtocolException>(() => ReadTick(cut));
            damaged[at] = 0xff;
            try
            {
                ReadTick(damaged);
            }
            catch (DownrangeException)
            {
                refused++;
            }
        }
        Equal(refused > 100, true);
    }

    static void JsonIsReadStrictly()
    {
        Equal(Json.Write(JsonParser.Parse(" {\"a\" : [1e2, -0.1, null, \"\\u00e9\\n\\/\"]} ")),
              "{\"a\":[100,-0.1,null,\"\u00e9\\u000a/\"]}");
        foreach (string bad in new[] { "", "[1,]", "[1 2]", "{\"a\"}", "\"\\x\"", "\"a", "1 1",
                                       new string('[', 100000) })
            Throws<FormatException>(() => JsonParser.Parse(bad));
    }
}
