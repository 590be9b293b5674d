// Calls that reach the daemon, and calls that fail. test_client.py says what each proxy does.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Downrange;

static partial class Checks
{
    static void HotCalls()
    {
        var moved = new Actor { Id = 2, Position = new Vec3(8, 0, 0) };
        Equal(world.Tick(new TickRequest { Dt = 0.5, Actors = { moved } }).Time, 0.5);
        var lanes = new LanesRequest { Lanes = { new LaneQuery { Shooter = 1, Target = 2 } } };
        Equal(world.Lanes(lanes).Lanes[0].Verdict, Verdict.Clear);
        var ray = new TraceRay { Origin = new Vec3(2, 0, 1), Direction = new Vec3(1, 0, 0) };
        RayHit hit = world.Trace(new TraceRequest { Rays = { ray } }).Hits[0];
        Equal(Math.Round(hit.Distance.Value, 6), 5.66);
        CommandReply shot = world.Fire(new Command { Actor = 1, Target = 2 });
        Equal(shot.Events.Single(e => e.Type == WorldEventType.Hit).Hit.Health, 75);
        EventsReply kept = world.Events(new EventsQuery { After = 0 });
        Equal(string.Join("\n", kept.Events), string.Join("\n", shot.Events));
    }

    static void JsonCalls()
    {
        var knife = new Weapon { ReloadTime = 0.1 + 0.2, Meta = "{\"say\":\"Zo\u00eb \\\"\"}" };
        var weapons = new Dictionary<string, Weapon> { ["knife"] = knife };
        world.Update(new WorldUpdate { Arsenal = new Arsenal { Weapons = weapons } });
        Weapon stored = world.ArsenalGet().Weapons["knife"];
        Equal(stored.ReloadTime, knife.ReloadTime);
        Equal(stored.Meta, knife.Meta);
        Equal(client.Info().Limits.Process.MaxWorlds, 4096);
        Equal(client.Call("lanes", "{}", world.Id), "{\"lanes\":[]}");

        var again = new TickRequest();
        foreach (Actor actor in world.Get().Actors)
            again.Actors.Add(actor);
        Equal(world.Tick(again).Rejected.Count, 0);
    }

    static void Problems()
    {
        var broken = new TickRequest { Actors = { new Actor { Id = 1, Health = double.NaN } } };
        Equal(world.Tick(broken).Rejected[0].Pointer, "/actors/0/health");
        Equal(broken.ToString().Contains("\"health\":\"NaN\""), true);
        broken.Dt = double.NaN;
        Equal(Throws<InvalidException>(() => world.Tick(broken)).Pointer, "/dt");
        Throws<ExistsException>(() => client.WorldCreate(new WorldCreate { Name = world.Id }));
        Equal(Throws<NotFoundException>(() => client.World("none").Fire(Shot())).Code, "not_found");
        Equal(Throws<NotFoundException>(() => client.World("none").SnapshotGet()).Status, 404);
        Throws<ArgumentException>(() => new Client("ws://127.0.0.1:1"));
    }

    static void Files()
    {
        Equal(client.LevelPut("files", File.ReadAllBytes("clients/demo/yard.obj")).Triangles, 20);
        var upload = new LevelUpload { Name = "cm", Frame = Downrange.Frame.Unreal };
        upload.From = FileFrame.Default;
        byte[] yard = File.ReadAllBytes("clients/demo/yard.obj");
        Equal(client.LevelPut(upload, yard).Bounds.Max.X, 2000.0);
        Throws<TooLargeException>(() => client.LevelPut("big", new byte[16 << 20]));
        world.Fire(Shot());
        client.WorldRestore(new WorldCopy { Name = "restored", Seed = 0 }, world.SnapshotGet());
        Equal(client.World("restored").Get().Actors[0].WeaponStatus.Ammo, 29);
    }

    static void ThreadsShareAClient()
    {
        var times = new double[100];
        Parallel.For(0, 100, i => times[i] = world.Tick(new TickRequest { Dt = 1 }).Time);
        Equal(times.OrderBy(t => t).SequenceEqual(Enumerable.Range(1, 100).Select(t => 1.0 * t)),
              true);
    }

    static void AListNeverRecyclesTheCallersItem()
    {
        var list = new MessageList<Actor> { new Actor { Id = 7 } };
        Actor own = list[0], lent = list.Add();
        lent.Team = 3;
        list.Clear();
        Equal(list.Add(), lent);
        Equal($"{own} {lent}", "{\"id\":7} {\"id\":0}");
    }

    static void WarmTicksMakeNoGarbage()
    {
        var tick = new TickRequest();
        var reply = new TickReply();
        var query = new LaneQuery { Shooter = 1, Target = 2 };
        var spawn = new Command
        {
            Actor = 1, Do = CommandAction.Spawn, Bullet = "ak47_round", Target = 2,
        };
        long before = 0;
        for (int frame = -20; frame < 200; frame++)
        {
            if (frame == 0)
                before = GC.GetAllocatedBytesForCurrentThread();
            tick.Reset();
            tick.Dt = 0.1;
            for (int id = 1; id <= 64; id++)
            {
                Actor actor = tick.Actors.Add();
                actor.Id = id;
                actor.Health = 100;
                actor.Position = new Vec3(3 * id, 0, 0);
            }
            tick.Lanes.Add(query);
            tick.Commands.Add(spawn);
            world.Tick(tick, reply);
        }
        long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
        Equal(reply.Events.Any(e => e.Type == WorldEventType.Hit), true);
        Equal(before > 0, true);
        Equal(garbage, 0);
    }

    static void ANewerDaemon()
    {
        WorldEvent packed = world.Tick(new TickRequest()).Events[0];
        Equal($"{packed.Seq} {packed.Type}", "8 1000");
        WorldEvent json = world.Events(new EventsQuery()).Events[0];
        Equal($"{json.Seq} {json.Type}", "4 -1");
    }

    static void FireOnce() =>
        Equal(world.Fire(Shot()).Events.Count(e => e.Type == WorldEventType.Shot), 1);

    static void FireTwice()
    {
        FireOnce();
        Equal(world.Fire(Shot()).Result.Accepted, true);
    }

    static void TickOnce() =>
        Equal(world.Tick(new TickRequest { Dt = 1, Commands = { Shot() } }).Time, 1);

    static void DeleteOnce() => Equal(world.Delete().Id, world.Id);

    static void TimeOutThenRepeatWithTheKey()
    {
        world.Dump();
        client.Timeout = TimeSpan.FromSeconds(0.3);
        client.Attempts = 1;
        NoAnswerException error = Throws<NoAnswerException>(() => world.Fire(Shot()));
        Equal(error.MayHaveRun && error.Message.Contains("timed out"), true);
        client.Timeout = TimeSpan.FromSeconds(60);
        Equal(world.Fire(Shot(), idempotencyKey: error.Key).Result.Accepted, true);
    }

    static void LastingFailures()
    {
        client.Attempts = 2;
        Throws<BusyException>(() => world.Dump());
        Throws<OverLimitException>(() => world.Dump());
        Equal(Throws<ProblemException>(() => world.Dump()).Code, "newer");
        Throws<ProtocolException>(() => world.Dump());
        Equal(Throws<NoAnswerException>(() => world.Fire(Shot())).MayHaveRun, true);
    }

    static void NoDaemon()
    {
        client.Attempts = 2;
        foreach (Action call in new Action[] { () => client.Info(), () => client.Livez() })
        {
            NoAnswerException error = Throws<NoAnswerException>(call);
            Equal(error.Message.StartsWith("no Downrange daemon answers at "), true);
            Equal(error.MayHaveRun, false);
        }
    }

    static void RestoreOnce()
    {
        int before = client.WorldList().Worlds.Count;
        byte[] snapshot = world.SnapshotGet();
        client.Token = "t0";
        client.WorldRestore(null, snapshot);
        Equal(client.WorldList().Worlds.Count, before + 1);
    }
}
