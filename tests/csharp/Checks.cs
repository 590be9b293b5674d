// Runs one check: `Checks.exe NAME NNG_URL HTTP_URL WORLD`. test_client.py supplies the daemon, any
// proxy, and the world, which is the rig's duel.
using System;
using System.Globalization;
using System.Reflection;
using Downrange;

static partial class Checks
{
    static string nngUrl;
    static Client client;
    static World world;

    static void Main(string[] args)
    {
        // Its decimal comma must not reach the wire.
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        nngUrl = args[1];
        client = new Client(nngUrl) { HttpUrl = args[2], Timeout = TimeSpan.FromSeconds(60) };
        world = client.World(args[3]);
        typeof(Checks).GetMethod(args[0], BindingFlags.Static | BindingFlags.NonPublic)
            .Invoke(null, null);
    }

    static void Equal<T>(T got, T want)
    {
        if (!Equals(got, want))
            throw new Exception($"expected {want}\nbut got  {got}");
    }

    static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            return error;
        }
        throw new Exception($"expected a {typeof(T).Name}");
    }

    static Command Shot() => new Command { Actor = 1, Do = CommandAction.Fire };
}
