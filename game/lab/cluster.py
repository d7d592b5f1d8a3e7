"""Fighting on a Dask cluster, whose workers have the same version of the game installed."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from game.errors import AtBayError

_CONNECT_SECONDS = 10


class ClusterLost(AtBayError):
    """The cluster stopped answering, or cannot run the game."""


@contextmanager
def cluster_pool(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor on the scheduler at that address, and the number of its workers."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise AtBayError('--cluster needs Dask: install the game with its extra, as "atbay[cluster]"') from None
    if not address.strip():
        raise AtBayError("--cluster takes a scheduler's address, such as tcp://HOST:8786")
    logging.getLogger("distributed").setLevel(logging.CRITICAL + 1)  # it logs a lost scheduler with a traceback
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise AtBayError(f"--cluster: no Dask scheduler answers at '{address}': {error}") from None
    with client:
        if not (workers := len(client.nthreads())):
            raise AtBayError(f"--cluster: the scheduler at '{address}' has no workers")
        try:
            yield client.get_executor(pure=False), workers
        except CancelledError:
            raise ClusterLost(f"--cluster: the scheduler at '{address}' stopped answering") from None
        except (ImportError, KilledWorker, OSError, RuntimeError) as error:
            raise ClusterLost(f"--cluster: the cluster failed; is the game installed on all of it? {error}") from None
