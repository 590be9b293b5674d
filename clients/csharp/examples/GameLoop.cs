// A server's loop: a rifleman holds fire while a team-mate crosses, then kills his target.
//
//     mono GameLoop.exe [tcp://127.0.0.1:7421]
using System;
using Downrange;

static class GameLoop
{
    const long Shooter = 1, Friend = 2, Enemy = 3;
    const int TickRate = 60;

    static int Main(string[] args)
    {
        try
        {
            using (Client client = args.Length > 0 ? new Client(args[0]) : new Client())
            {
                World world = client.World(client.WorldCreate(Scene()).Id);
                Play(world);
                Console.WriteLine($"friendly hits: {world.Dump().FriendlyHits}");
                world.Delete();
                return 0;
            }
        }
        catch (DownrangeException error)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }

    static WorldCreate Scene() => new WorldCreate
    {
        Actors =
        {
            new Actor { Id = Shooter, Team = 1, Weapons = new[] { "ak47" } },
            new Actor { Id = Friend, Team = 1, Position = new Vec3(5, 0.3, 0) },
            new Actor { Id = Enemy, Team = 2, Position = new Vec3(12, 0, 0) },
        },
    };

    static void Play(World world)
    {
        // Made once and refilled, so that the loop makes no garbage.
        var tick = new TickRequest();
        var reply = new TickReply();
        var query = new LaneQuery { Shooter = Shooter, Target = Enemy };
        var fire = new Command { Actor = Shooter, Do = CommandAction.Fire, Target = Enemy };
        Verdict? verdict = null;
        bool canFire = false;

        for (int frame = 1; frame < 5 * TickRate; frame++)
        {
            // The game owns movement. With Time and After, the next tick makes up for a lost one.
            double now = (double)frame / TickRate;
            tick.Reset();
            tick.Time = now;
            tick.After = reply.Seq;
            Actor friend = tick.Actors.Add();
            friend.Id = Friend;
            friend.Position = new Vec3(5, 0.3 - 1.5 * now, 0);
            tick.Lanes.Add(query);
            if (canFire)
                tick.Commands.Add(fire);

            world.Tick(tick, reply);

            foreach (WorldEvent e in reply.Events)
            {
                if (e.Type == WorldEventType.Hit)
                    Console.WriteLine($"{e.Time:F2} s: hits {e.Hit.Victim} for {e.Hit.Damage}");
                if (e.Type == WorldEventType.Death)
                {
                    Console.WriteLine($"{e.Time:F2} s: {e.Death.Victim} dies");
                    return;
                }
            }
            LaneResult lane = reply.Lanes[0];
            if (lane.Verdict != verdict)
                Console.WriteLine($"{now:F2} s: the lane is {lane.Verdict}");
            verdict = lane.Verdict;
            canFire = lane.CanFire;
        }
    }
}
