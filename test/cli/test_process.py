"""The command as a process: many files, crashes, signals, pipes and a full disk."""

import os
import pty
import resource
import signal
import subprocess
import sys
import termios
from pathlib import Path

import pytest
from programs import function

from mlir_passes.cli.simplify_flags import SimplifyFlags

# MLIR's parser recurses once for each minus sign.
OVERFLOWS_THE_STACK = "module attributes {a.b = affine_map<(d0) -> (" + "-" * 500_000 + "d0)>} {}"


def finish(process):
    out, err = process.communicate(timeout=120)
    return process.returncode, out, (err or b"").decode()


def test_bad_and_crashing_files_do_not_stop_the_others(opt_tool, start_opt_tool):
    Path("bad.mlir").write_text("nonsense")
    Path("crash.mlir").write_text(OVERFLOWS_THE_STACK)
    Path("last.mlir").write_text("module @last {}")
    files = ["crash.mlir", "in.mlir", "bad.mlir", "missing.mlir", "last.mlir"]
    status, out, err = finish(start_opt_tool(*files, "-j2", "--output-dir", "out/new", "--emit-bytecode"))
    assert (status, out) == (1, b"")
    assert sorted(os.listdir("out/new")) == ["in.mlirbc", "last.mlirbc"]
    assert opt_tool("out/new/in.mlirbc") == opt_tool("in.mlir")
    starts = ["bad.mlir:1:1: error", "crash.mlir: error: processing crashed", "missing.mlir: error", "opt-tool: 3 of 5"]
    assert all(line.startswith(start) for line, start in zip(sorted(err.splitlines()), starts, strict=True))


def test_a_terminal_gets_a_progress_bar(start_opt_tool):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    assert finish(start_opt_tool("in.mlir", "--output-dir", "out", stderr=terminal))[0] == 0
    os.set_blocking(screen, False)
    assert b"0/1" in os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)


def test_a_crash_inside_mlir_is_an_error_message(start_opt_tool):
    Path("in.mlir").write_text(OVERFLOWS_THE_STACK)
    status, _, err = finish(start_opt_tool("in.mlir"))
    assert status == 1 and err.startswith("in.mlir: error: processing crashed") and err.count("\n") == 1


def test_a_bug_is_a_message_not_a_traceback(opt_tool, monkeypatch):
    monkeypatch.setattr(SimplifyFlags, "transform", lambda self, job: {}["x" * 100_000])
    result = opt_tool("in.mlir")
    assert result.status == 1 and "internal error: KeyError" in result.err and len(result.err) < 3000


@pytest.mark.parametrize("flags", [(), ("--emit-bytecode",)])
def test_a_full_disk_leaves_the_output_as_it_was(start_opt_tool, flags):
    def allow_little_space():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    program = f'module attributes {{a.b = "{"x" * 100_000}"}} {{}}'
    Path("in.mlir").write_text(program)
    process = start_opt_tool(
        "in.mlir", "-o", "in.mlir", *flags, preexec_fn=allow_little_space, env={"PYTHONDONTWRITEBYTECODE": "1"}
    )
    assert finish(process) == (1, b"", "in.mlir: error: cannot write: File too large\n")
    assert os.listdir() == ["in.mlir"] and Path("in.mlir").read_text() == program


def test_a_closed_pipe_is_quiet(start_opt_tool):
    reader, writer = os.pipe()
    os.close(reader)
    assert finish(start_opt_tool("in.mlir", stdout=writer)) == (141, None, "")
    os.close(writer)


@pytest.mark.parametrize(("number", "send"), [(signal.SIGINT, os.killpg), (signal.SIGTERM, os.kill)])
def test_a_signal_ends_the_command_and_its_worker_quietly(start_opt_tool, number, send):
    def as_in_a_terminal():
        os.setsid()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    os.mkfifo("slow.mlir")
    process = start_opt_tool("slow.mlir", "-o", "out.mlir", preexec_fn=as_in_a_terminal)
    with open("slow.mlir", "w"):  # This returns once the worker is reading.
        send(process.pid, number)
        assert finish(process) == (128 + number, b"", "")
    assert sorted(os.listdir()) == ["in.mlir", "slow.mlir"]


def test_a_short_write_to_unbuffered_output_is_an_error(folder):
    lines = [f"%v{i + 1} = stablehlo.sine %v{i} : tensor<4xf32>" for i in range(400)]
    Path("long.mlir").write_text(function("%v0: T", "T", "\n".join([*lines, "return %v400 : T"])))
    with open("out.mlir", "wb") as output:
        done = subprocess.run(
            [sys.executable, "-B", "-u", "-m", "mlir_passes", "long.mlir"],
            stdout=output,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        )
    assert done.returncode == 1 and b"Traceback" not in done.stderr
