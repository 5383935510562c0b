"""The `mud` command run in this process, which is quicker than a child and can't be signalled."""

import asyncio
import io
import os
from contextlib import redirect_stderr, redirect_stdout
from unittest import mock

from mud.cli.main import main
from tests.support.process import as_flags, clean_environment


async def mud(*words, **settings):
    """Its exit status and all that it printed. It runs on a thread, so a server in the test's loop stays up."""
    said = io.StringIO()
    with redirect_stdout(said), redirect_stderr(said), mock.patch.dict(os.environ, clean_environment(), clear=True):
        status = await asyncio.to_thread(main, [*map(str, words), *as_flags(settings)])
    return status, said.getvalue().strip()
