using System;
using System.Collections;
using System.Collections.Generic;

namespace Downrange
{
    /// <summary>A request, a reply, or a part of one. A null field is absent.</summary>
    public abstract class Message
    {
        internal Message() { }

        /// <summary>Makes it as new, but keeps its lists' memory for the next use.</summary>
        public abstract void Reset();

        /// <summary>Its JSON, for logs.</summary>
        public override string ToString() => Json.Write(ToJson());

        internal Message ShallowCopy() => (Message)MemberwiseClone();

        internal Dictionary<string, object> ToJson()
        {
            var json = new Dictionary<string, object>();
            ToJson(json);
            return json;
        }

        internal abstract void ToJson(Dictionary<string, object> json);

        // Like Unpack, it sets only the fields that are present: Reset comes first.
        internal abstract void FromJson(Dictionary<string, object> json);

        // Only the parts of packed requests override these two, and those of replies the third.
        internal virtual int PackedSize() { throw new NotSupportedException(); }

        internal virtual void Pack(FrameWriter frame, int at) { throw new NotSupportedException(); }

        internal virtual void Unpack(FrameReader frame, Record record)
        {
            throw new NotSupportedException();
        }
    }

    /// <summary>A list that recycles its items, so that refilling it allocates nothing.</summary>
    public sealed class MessageList<T> : IReadOnlyList<T> where T : Message, new()
    {
        readonly List<T> items = new List<T>();
        // Apart from `items`, so that an object which the caller added is never recycled.
        readonly List<T> pool = new List<T>();
        int lent;

        /// <summary>Whether it is sent even with no items. Otherwise it is then absent.</summary>
        public bool SendEmpty { get; set; }

        public int Count => items.Count;

        public T this[int index] => items[index];

        internal bool IsPresent => SendEmpty || items.Count > 0;

        /// <summary>Appends a blank item, which is the list's own again at Clear.</summary>
        public T Add()
        {
            if (lent == pool.Count)
                pool.Add(new T());
            T item = pool[lent++];
            item.Reset();
            items.Add(item);
            return item;
        }

        /// <summary>Appends your own item, which the list never changes.</summary>
        public void Add(T item)
        {
            if (item == null)
                throw new ArgumentNullException(nameof(item));
            items.Add(item);
        }

        public void Clear()
        {
            items.Clear();
            lent = 0;
            SendEmpty = false;
        }

        // A struct, so that foreach makes no garbage.
        public List<T>.Enumerator GetEnumerator() => items.GetEnumerator();

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => items.GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => items.GetEnumerator();
    }
}
