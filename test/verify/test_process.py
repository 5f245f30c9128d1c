"""The life of the child process."""

import os
import select
import subprocess
import sys

import pytest

# The interpreter holds Python's lock while it runs this loop.
STUCK_PARENT = '''
import numpy as np
from mlir_passes.verify import process
from mlir_passes.verify.protocol import Engine, Function, Sizes

function = Function("""func.func @main(%x: tensor<i1>) -> tensor<i1> {
  %r = stablehlo.while(%go = %x) : tensor<i1>
  cond { stablehlo.return %go : tensor<i1> } do { stablehlo.return %go : tensor<i1> }
  return %r : tensor<i1>
}""", "main")
for forever in (False, True):
    process.call("run", function, Sizes(((),)), Engine.INTERPRETER, None, [np.array(forever)], timeout=60)
    print(process._verifier.child.process.pid, flush=True)
'''


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the child ends at its timeout")
def test_the_child_ends_with_its_killed_parent():
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, "-c", STUCK_PARENT], stdout=subprocess.PIPE, env=environment) as parent:
        child = os.pidfd_open(int(parent.stdout.readline()))
        assert not select.select([child], [], [], 0.3)[0]
        parent.kill()
    assert select.select([child], [], [], 20)[0]
    os.close(child)
