import copy
import pickle
import subprocess
import sys

import pytest

import boneyard_dominoes as bd


@pytest.fixture(params=bd.Rules.presets())
def rules(request):
    return bd.Rules(request.param)


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def copies():
    return lambda it: [copy.copy(it), copy.deepcopy(it), pickle.loads(pickle.dumps(it))]


@pytest.fixture
def boneyard():
    def run(*words, status=0, stdin=""):
        command = [sys.executable, "-m", "boneyard_dominoes", *words]
        ran = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=60)
        assert ran.returncode == status, ran.stderr
        return ran.stderr if status else ran.stdout

    return run
