// The C# client as a probe; test_clients.py says what one does.
using System;
using System.IO;
using System.Linq;
using System.Net;
using System.Security.Cryptography.X509Certificates;
using Downrange;

static class Probe
{
    static void Main()
    {
        // Games do this, and it must not reach us.
        ServicePointManager.ServerCertificateValidationCallback = delegate { return true; };
        for (string line; (line = Console.ReadLine()) != null;)
        {
            string[] words = line.Split(' ').Select(word => word == "-" ? null : word).ToArray();
            Console.WriteLine(Outcome(words).Replace('\n', ' '));
        }
    }

    static string Outcome(string[] words)
    {
        try
        {
            return Play(words[0], words[1], words[2], words[3]) ? "ok " : "short ";
        }
        catch (ProblemException error)
        {
            return $"{error.Code ?? error.Status.ToString()} {error.Message}";
        }
        catch (DownrangeException error)
        {
            return $"{(error is TlsException ? "tls" : "silent")} {error.Message}";
        }
        catch (Exception error) when (error is ArgumentException || error is FileNotFoundException)
        {
            return $"setting {error.Message}";
        }
    }

    static bool Play(string url, string token, string ca, string certificate)
    {
        bool isHttp = url.StartsWith("http", StringComparison.Ordinal);
        using (var client = new Client(isHttp ? "ipc://unused" : url))
        {
            client.HttpUrl = url;
            client.Token = token;
            client.CaFile = ca;
            client.Timeout = client.HttpTimeout;
            if (certificate != null)
                client.ClientCertificate =
                    new X509Certificate2(Path.ChangeExtension(certificate, "pfx"), "pfx");
            World world = client.World("w");
            if (isHttp)
                return client.LevelPut("yard", File.ReadAllBytes("yard.obj")).Triangles == 20 &&
                       client.Livez() != null; // On the same connection.
            var tick = new TickRequest { Dt = 1 };
            for (int id = 1; id <= 300; id++)
                tick.Actors.Add().Id = id;
            world.Tick(tick);
            return world.Get().Actors.Count == 300;
        }
    }
}
