using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Downrange
{
    /// <summary>JSON values: null, bool, long, double, string, lists and dictionaries.</summary>
    static class Json
    {
        public static bool Has(Dictionary<string, object> json, string name) =>
            json.TryGetValue(name, out object value) && value != null;

        /// <summary>Null if `json` is no object, or has no such member.</summary>
        public static object Member(object json, string name) =>
            json is Dictionary<string, object> fields && fields.TryGetValue(name, out object value)
                ? value
                : null;

        public static T As<T>(object json)
        {
            if (json is T)
                return (T)json;
            throw new ProtocolException("a field of the answer has the wrong type");
        }

        public static Dictionary<string, object> Object(object json) =>
            As<Dictionary<string, object>>(json);

        public static double Real(object json) => json is long ? (long)json : As<double>(json);

        public static double Real(object array, int index) =>
            Real(As<List<object>>(array).ElementAtOrDefault(index));

        public static string Write(object json)
        {
            if (json == null)
                return "null";
            if (json is bool)
                return (bool)json ? "true" : "false";
            if (json is long)
                return ((long)json).ToString(CultureInfo.InvariantCulture);
            if (json is double)
                return Number((double)json);
            if (json is string)
                return Quoted((string)json);
            if (json is List<object>)
                return "[" + string.Join(",", ((List<object>)json).Select(Write)) + "]";
            return "{" + string.Join(",", Object(json).Select(
                member => Quoted(member.Key) + ":" + Write(member.Value))) + "}";
        }

        static string Number(double value)
        {
            // As text, it makes the daemon refuse only the item that has it.
            if (double.IsNaN(value) || double.IsInfinity(value))
                return Quoted(value.ToString(CultureInfo.InvariantCulture));
            // On older runtimes "R" does not always give a text that reads back the same.
            CultureInfo plain = CultureInfo.InvariantCulture;
            string text = value.ToString("R", plain);
            return double.Parse(text, plain) == value ? text : value.ToString("G17", plain);
        }

        static string Quoted(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (char c in text)
            {
                if (c < ' ')
                    quoted.Append("\\u").Append(((int)c).ToString("x4"));
                else if (c == '"' || c == '\\')
                    quoted.Append('\\').Append(c);
                else
                    quoted.Append(c);
            }
            return quoted.Append('"').ToString();
        }
    }

    sealed class JsonParser
    {
        // As deep as the daemon's own parser goes, which bounds a definition's `meta`.
        const int MaxDepth = 2048;

        readonly string text;
        int at;

        JsonParser(string text) { this.text = text; }

        /// <summary>Throws FormatException unless `text` is one JSON value.</summary>
        public static object Parse(string text)
        {
            var parser = new JsonParser(text);
            object value = parser.Value(0);
            parser.SkipSpace();
            parser.Require(parser.at == text.Length);
            return value;
        }

        object Value(int depth)
        {
            Require(depth < MaxDepth);
            if (Take("{"))
                return Members(depth + 1);
            if (Take("["))
                return Items(depth + 1);
            if (Take("\""))
                return RestOfString();
            if (Take("true"))
                return true;
            if (Take("false"))
                return false;
            return Take("null") ? null : Number();
        }

        object Members(int depth)
        {
            var members = new Dictionary<string, object>();
            while (!Take("}"))
            {
                Require((members.Count == 0 || Take(",")) && Take("\""));
                string name = RestOfString();
                Require(Take(":"));
                members[name] = Value(depth);
            }
            return members;
        }

        object Items(int depth)
        {
            var items = new List<object>();
            while (!Take("]"))
            {
                Require(items.Count == 0 || Take(","));
                items.Add(Value(depth));
            }
            return items;
        }

        string RestOfString()
        {
            var value = new StringBuilder();
            for (char c = Next(); c != '"'; c = Next())
                value.Append(c == '\\' ? Escaped() : c);
            return value.ToString();
        }

        char Escaped()
        {
            char c = Next();
            if (c == 'u')
            {
                string digits = new string(new[] { Next(), Next(), Next(), Next() });
                return (char)ushort.Parse(digits, NumberStyles.AllowHexSpecifier);
            }
            int which = "\"\\/bfnrt".IndexOf(c);
            Require(which >= 0);
            return "\"\\/\b\f\n\r\t"[which];
        }

        object Number()
        {
            int start = at;
            while (at < text.Length && "+-.0123456789eE".IndexOf(text[at]) >= 0)
                at++;
            string number = text.Substring(start, at - start);
            CultureInfo plain = CultureInfo.InvariantCulture;
            if (long.TryParse(number, NumberStyles.AllowLeadingSign, plain, out long whole))
                return whole;
            Require(double.TryParse(number, NumberStyles.Float, plain, out double real));
            return real;
        }

        char Next()
        {
            Require(at < text.Length);
            return text[at++];
        }

        bool Take(string token)
        {
            SkipSpace();
            bool found = string.CompareOrdinal(text, at, token, 0, token.Length) == 0;
            if (found)
                at += token.Length;
            return found;
        }

        void SkipSpace()
        {
            while (at < text.Length && char.IsWhiteSpace(text[at]))
                at++;
        }

        void Require(bool condition)
        {
            if (!condition)
                throw new FormatException($"not JSON, at character {at}");
        }
    }
}
