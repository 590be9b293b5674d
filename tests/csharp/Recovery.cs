// Retries, HTTP and epochs, as far as tests/client_recovery cannot ask them of every client.
using System;
using System.Diagnostics;
using System.Linq;
using System.Text;
using Downrange;

static partial class Checks
{
    static void TheTimeForRetriesEnds()
    {
        client.RetryFor = TimeSpan.FromSeconds(0.4);
        Stopwatch clock = Stopwatch.StartNew();
        Throws<NoAnswerException>(() => client.Info());
        Equal(clock.Elapsed >= client.RetryFor, true);
    }

    static void ALongRetryAfter()
    {
        for (int i = 0; i < 2; i++)
        {
            TimeSpan asked = Throws<UnavailableException>(() => client.Livez()).RetryAfter;
            Equal(Math.Abs(asked.TotalSeconds - 3600) < 60, true);
        }
        Equal(Throws<UnavailableException>(() => client.Readyz()).RetryAfter.TotalSeconds, 1);
    }

    static void HttpAnswers()
    {
        for (int i = 0; i < 3; i++)
            Equal(Encoding.UTF8.GetString(client.Metrics()), "hello world");
        for (int i = 0; i < 6; i++)
            Throws<ProtocolException>(() => client.Metrics());
        Throws<ArgumentException>(() => client.LevelPut("a", new byte[1], "k\r\nHost: b"));
    }

    static World Stranger() => new Client(nngUrl) { HttpUrl = client.HttpUrl }.World(world.Id);

    static double Step(World at, string key, double dt = 1) =>
        at.Tick(new TickRequest { Dt = dt }, idempotencyKey: key).Time;

    static void ARepeatIsTheSameRequestWhateverWasLearnt()
    {
        string other = client.WorldCreate(new WorldCreate()).Id;
        var batch = new TicksRequest();
        foreach (string id in new[] { world.Id, other })
            batch.Ticks.Add(new BatchTick { World = id, Dt = 1 });
        for (int i = 0; i < 2; i++)
            Equal(client.Ticks(batch, world.Id).Ticks.Sum(each => each.Result.Time), 2);
        for (int i = 0; i < 2; i++)
            Equal(world.Delete(other).Time, 1);
    }

    static void AnotherClientCanRepeatAKey()
    {
        world.Get();
        Equal(Step(world, "a") + Step(Stranger(), "a"), 1 + 1);
        Equal(Step(Stranger(), "b") + Step(world, "b"), 2 + 2);
        foreach (World each in new[] { world, Stranger() })
            Equal(Throws<InvalidException>(() => Step(each, "a", 2)).Detail.Contains("key"), true);
    }

    static void ARestoreCarriesOn()
    {
        world.Get();
        byte[] mine = world.SnapshotGet();
        long theirs = Stranger().SnapshotPut(null, mine).Epoch;
        Throws<ReplacedException>(() => Step(world, "a"));
        Equal(world.Fire(new Command { Actor = 1, IfEpoch = theirs }).Result.Accepted, true);
        world.SnapshotPut(null, mine);
        Equal(Step(world, "a"), 1);
    }
}
