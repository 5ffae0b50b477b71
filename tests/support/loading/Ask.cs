// Answers each argument on a line. See scenarios.py.
using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading.Tasks;
using static Toy;

static unsafe class Ask
{
    static string Load(string library, string path)
    {
        try
        {
            LoadLibrary(library, path);
            return "loaded";
        }
        catch (DllNotFoundException error)
        {
            return error.Message;
        }
    }

    static int Race()
    {
        static int AddUp() => Enumerable.Range(0, 1000).Aggregate(0, (sum, _) => toy_add(sum, 1));
        var threads = Enumerable.Range(0, 8).Select(_ => Task.Factory.StartNew(AddUp, TaskCreationOptions.LongRunning));
        return threads.ToList().Sum(thread => thread.Result);
    }

    static string DescribeDriver()
    {
        byte* text;
        int status = drv_describe(0, &text);
        return $"{status} {Marshal.PtrToStringUTF8((nint)text)}";
    }

    static object Answer(string[] words) => words[0] switch
    {
        "has_library" => HasLibrary(words[1]) ? 1 : 0,
        "has_function" => HasFunction(words[1]) ? 1 : 0,
        "load" => Load(words[1], words.ElementAtOrDefault(2)),
        "start" => (int)toy_start(),
        "newer" => (int)toy_newer(),
        "describe" => Marshal.PtrToStringUTF8((nint)toy_describe(TOY_OK)),
        "copy" => toy_copy(),
        "absent" => toy_absent(),
        "count" => ++toy_counter,
        "scale" => toy_scale(7),
        "group" => toy_group(),
        "race" => Race(),
        "drv_start" => drv_start(),
        "drv_describe" => DescribeDriver(),
        _ => throw new ArgumentException(words[0]),
    };

    static void Main(string[] arguments)
    {
        foreach (string argument in arguments)
            Console.WriteLine(Answer(argument.Split(',')));
    }
}
