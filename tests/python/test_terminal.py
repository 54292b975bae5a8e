"""The animation, on a real pseudo-terminal that pyte emulates."""

import fcntl
import os
import pty
import resource
import select
import signal
import struct
import termios

import pyte
import pytest

ENTER, LEAVE = b"\x1b[?1049h", b"\x1b[?1049l"


class Terminal:
    def __init__(self, arguments, lines=24, ignored=(), **environment):
        self.screen = pyte.Screen(80, lines)
        self.stream = pyte.ByteStream(self.screen)
        self.seen = b""
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            fcntl.ioctl(1, termios.TIOCSWINSZ, struct.pack("4H", lines, 80, 0, 0))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            for number in (signal.SIGINT, signal.SIGQUIT):
                effect = signal.SIG_IGN if number in ignored else signal.SIG_DFL
                signal.signal(number, effect)
            command = ["queens", "trace", "--animate", *arguments.split()]
            os.execvpe("queens", command, {"PATH": os.environ["PATH"], **environment})

    def read(self, until=None):
        while until is None or not any(until in line for line in self.screen.display):
            assert select.select([self.fd], [], [], 60)[0]
            try:
                data = os.read(self.fd, 65536)
            except OSError:
                assert until is None
                return
            self.seen += data
            self.stream.feed(data)

    def status(self):
        self.read()
        os.close(self.fd)
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])

    def is_restored(self):
        modes = self.screen.mode
        has_left = self.seen.rfind(LEAVE) > self.seen.rfind(ENTER) >= 0
        return has_left and not self.screen.cursor.hidden and pyte.modes.DECAWM in modes


def test_it_plays_to_the_solution_and_leaves_that_in_sight():
    terminal = Terminal("4 --speed 1000")
    assert terminal.status() == 0
    assert terminal.is_restored()
    assert b"31. Solution: 2 4 1 3" in terminal.seen.split(LEAVE)[-1]


@pytest.mark.parametrize(
    ("how", "status"),
    [
        ("keys", -signal.SIGINT),
        (signal.SIGTERM, -signal.SIGTERM),
        (signal.SIGQUIT, -signal.SIGQUIT),
    ],
)
def test_an_interruption_restores_the_terminal(how, status):
    terminal = Terminal("4 --speed 0.01")
    terminal.read(until="1. Place a queen on a4.")
    assert terminal.screen.cursor.hidden
    a3, c3 = (terminal.screen.buffer[2][3 + 3 * column].bg for column in (0, 2))
    assert a3 != c3
    if how == "keys":
        os.write(terminal.fd, b"\x03")
    else:
        os.kill(terminal.pid, how)
    assert terminal.status() == status
    assert terminal.is_restored()


@pytest.mark.parametrize("ignored", [signal.SIGINT, signal.SIGQUIT])
def test_an_ignored_signal_does_not_end_it(ignored):
    terminal = Terminal("4 --limit 3", ignored=[ignored])
    terminal.read(until="1. Place a queen on a4.")
    os.kill(terminal.pid, ignored)
    assert terminal.status() == 0


def test_a_long_sentence_is_wrapped():
    terminal = Terminal("4 --limit 17 --speed 1000")
    assert terminal.status() == 0
    assert b"lift the queen from\r\nb2." in terminal.seen.split(LEAVE)[-1]


def test_without_colour_attacked_squares_are_hatched():
    terminal = Terminal("4 --limit 1 --speed 1000", NO_COLOR="1")
    assert terminal.status() == 0
    assert " 3 ░░░░░░ +  + " in terminal.seen.decode()
    assert b"48;5" not in terminal.seen


def test_a_terminal_that_is_too_small_is_left_alone():
    terminal = Terminal("8", lines=10)
    assert terminal.status() == 2
    assert b"12 lines" in terminal.seen
    assert ENTER not in terminal.seen
