"""Makes a fork server of a Python interpreter: python3 -c THIS LIBRARY PROGRAM [ARGUMENT...]

THIS is the text of this script, LIBRARY is the fork server's shared library, and PROGRAM is the Python
file to run. Most of a short run's time goes on starting the interpreter, on imports, and on exiting. So
this script starts up and imports only once, before it forks, and each fork skips most of the exit.
"""

import ast
import atexit
import ctypes
import gc
import os
import sys
import types


def import_standard_modules(tree: ast.Module, folder: str) -> None:
    """Imports the standard modules that the program imports at its top level.

    The program's own modules are imported anew in each run, since they may have state of their own.
    """
    for statement in tree.body:
        if isinstance(statement, ast.Import):
            names = [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom) and statement.module:
            names = [statement.module]
        else:
            continue
        for name in names:
            package = name.split(".")[0]
            is_standard = package in getattr(sys, "stdlib_module_names", ())
            if is_standard and not os.path.exists(os.path.join(folder, package + ".py")):
                __import__(name)


def run(code: types.CodeType, module: types.ModuleType) -> int:
    """Runs the program, and returns its exit status.

    An uncaught exception, or `sys.exit` with a message, is passed on, and ends the process in Python's usual way.
    """
    try:
        exec(code, module.__dict__)
    except SystemExit as request:
        if not isinstance(request.code, (int, type(None))):
            raise
        return request.code or 0
    return 0


def finish(module: types.ModuleType, status: int) -> None:
    """Exits quickly: does the steps of Python's exit that can write output, but does not free the interpreter."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    streams = [stream for stream in (sys.stdout, sys.stderr) if stream is not None]
    flush(streams)
    # A file that the program has left open writes its buffer when it is freed.
    module.__dict__.clear()
    gc.collect()
    flush([sys.__stdout__, sys.__stderr__])
    # If stdout is still empty, the output may be in a buffer that only Python's full exit flushes.
    if status == 0 and os.fstat(output).st_size == 0:
        sys.exit(status)
    os._exit(status)


def flush(streams: list) -> None:
    for stream in streams:
        if not getattr(stream, "closed", False):
            stream.flush()


library = ctypes.PyDLL(sys.argv[1])
sys.argv = sys.argv[2:]
path = sys.argv[0]
sys.path[0] = os.path.dirname(os.path.realpath(path))
with open(path, "rb") as file:
    syntax = ast.parse(file.read(), path)
import_standard_modules(syntax, sys.path[0])
compiled = compile(syntax, path, "exec")

server = sys.modules["__main__"]
main = sys.modules["__main__"] = types.ModuleType("__main__")
main.__dict__.update(__file__=path, __builtins__=sys.modules["builtins"])
after_fork = ctypes.pythonapi.PyOS_AfterFork_Child
# Hide the existing objects from the garbage collector. Otherwise the collector in each child would write to them
# all, and so make the system copy their memory pages.
gc.freeze()
ctypes.pythonapi.PyOS_BeforeFork()
library.gridwalk_serve()

# The code from here on runs in a forked child, once for each input. Among other things, `after_fork` gives the
# module `random` a new seed.
after_fork()
output = os.dup(1)
finish(main, run(compiled, main))
