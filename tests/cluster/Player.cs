// The C# client as a player; players.py says what one does.
using System;
using System.Linq;
using Downrange;

static class Player
{
    static Client client;

    static void Main()
    {
        for (string line; (line = Console.ReadLine()) != null;)
        {
            string[] words = line.Split(' ').Select(word => word == "-" ? null : word).ToArray();
            try
            {
                Console.WriteLine(Play(words[0], words[1], words[2]));
            }
            catch (DownrangeException error)
            {
                Console.WriteLine($"\"{(error as ProblemException)?.Code ?? "silent"}\"");
            }
        }
    }

    static string Play(string verb, string first, string second)
    {
        if (verb == "tick")
            return client.World(first).Tick(new TickRequest { Dt = 1 }).ToString();
        if (verb == "fire")
            return client.World(first).Fire(new Command { Actor = 1 }).ToString();
        if (verb == "world.create" && second == "{}")
            return client.WorldCreate(new WorldCreate()).ToString();
        if (verb != "open" && verb != "stay")
            return client.Call(verb, second, first);
        client?.Dispose();
        client = new Client(first)
        {
            Token = Environment.GetEnvironmentVariable("TOKEN"), CaFile = second,
            FollowNodes = verb == "open", Timeout = TimeSpan.FromSeconds(10),
        };
        return "true";
    }
}
