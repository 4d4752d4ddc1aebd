"""What networkx and nauty really write is read as the right graph, or refused."""

import json
import os
import random
import re
import subprocess
from functools import cache, partial

import networkx as nx
import numpy as np
import pytest

RANDOM = [nx.gnm_random_graph(n, m, seed=n + m) for n in range(3, 9) for m in (0, 2, n, 2 * n)]
NUMBERED = [*RANDOM, nx.path_graph(3), nx.star_graph(4), nx.cycle_graph(4), nx.petersen_graph()]
GRAPHS = [*NUMBERED, nx.grid_2d_graph(2, 3), nx.hypercube_graph(2), nx.florentine_families_graph()]


def grundy(graph):
    """The value of Node-Kayles, by plain recursion."""

    @cache
    def value(free):
        options = {value(free - {vertex, *graph[vertex]}) for vertex in free}
        return min(set(range(len(options) + 1)) - options)

    return value(frozenset(graph))


def read(text, *flags):
    """The number of vertices and the value of each graph, or None if the file is refused."""
    command = [os.environ["MARBLES_LAB"], "distance", "-", "--game", "node-kayles", *flags]
    runs = [subprocess.run(command + flag, input=text, capture_output=True) for flag in ([], ["--json"])]
    if runs[0].returncode == 1:
        return None
    vertices = [int(part.split(b".")[0]) for part in runs[0].stdout.split(b"Vertices: ")[1:]]
    return list(zip(vertices, (json.loads(line)["grundy"] for line in runs[1].stdout.splitlines())))


def expected(graphs):
    return [(len(graph), grundy(graph)) for graph in graphs]


def write_matrix(graph, path):
    np.savetxt(path, nx.to_numpy_array(graph))


READ = [nx.write_adjlist, nx.write_edgelist, nx.write_graph6, nx.write_sparse6, write_matrix]
OTHERS = ["multiline_adjlist", "weighted_edgelist", "gml", "graphml", "gexf", "pajek", "network_text", "latex"]


@pytest.mark.parametrize("write", READ + [getattr(nx, f"write_{name}") for name in OTHERS])
def test_networkx(write, tmp_path):
    for graph in GRAPHS if write in READ else NUMBERED:
        if "edgelist" in write.__name__:
            graph = nx.Graph(graph.edges)
        if graph:
            write(graph, str(tmp_path / "graph"))
            text = (tmp_path / "graph").read_bytes()
            assert read(text) in [expected([graph])] + [None] * (write not in READ), text


LABELS = {
    "numbers": int,
    "letters": "abcdefgh".__getitem__,
    "names": ["ann", "bob", "cy", "di", "ed", "Köln", "北京", "x_1"].__getitem__,
    "phrases": lambda vertex: f"Old Town {'ABCDEFGH'[vertex]}",
    "pairs": lambda vertex: divmod(vertex, 3),
    "nested": lambda vertex: ("v", divmod(vertex, 3)),
    "floats": lambda vertex: vertex - 2.5,
}


def shapes():
    """Trees, sparse graphs and directed ones, with their vertices in any order."""
    rng = random.Random(1)
    for n in range(2, 9):
        tree = nx.random_labeled_tree(n, seed=n)
        sparse = [nx.gnm_random_graph(n, m, seed=n + m) for m in (1, n // 2)]
        directed = [nx.gnm_random_graph(n, m, seed=n + m, directed=True) for m in (1, n)]
        for graph in [tree, nx.star_graph(n - 1), tree.to_directed(), *sparse, *directed]:
            shuffled = type(graph)()
            shuffled.add_nodes_from(rng.sample(list(graph), n))
            shuffled.add_edges_from(graph.edges)
            yield shuffled


def could_be_graphs(rows):
    """Whether the rows could be graphs that each begin with their counts."""
    return not rows or (int(rows[0][1]) < len(rows) and could_be_graphs(rows[1 + int(rows[0][1]) :]))


def could_be_misread(text, label):
    """Whether a bare list starts with what could be a heading or the counts, or is two pairs alone."""
    first, *rest = (line.split() for line in re.sub(rb"[,;|]", b" ", text).splitlines())
    if label in ("pairs", "nested"):
        return not rest
    is_apart = not any(end in row for end in first for row in rest)
    if label == "numbers":
        has_counts = int(first[1]) == len(rest) // 2 or could_be_graphs([first, *rest])
        return has_counts or (is_apart and text.startswith(b"0,1"))
    return label == "names" and is_apart


WRITERS = {
    "adjlist": nx.write_adjlist,
    "edgelist": nx.write_edgelist,
    "bare edgelist": partial(nx.write_edgelist, data=False),
}


@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize("delimiter", [" ", ",", ";", "|", "\t"])
@pytest.mark.parametrize("writer", WRITERS)
def test_round_trips(writer, delimiter, label, tmp_path):
    if (delimiter, label) == (" ", "phrases"):
        pytest.skip("networkx cannot read that back either")
    for shape in shapes():
        graph = nx.relabel_nodes(shape, LABELS[label])
        WRITERS[writer](graph, str(tmp_path / "graph"), delimiter=delimiter)
        whole = nx.Graph(graph if writer == "adjlist" else graph.edges())
        text = (tmp_path / "graph").read_bytes()
        found = read(text)
        if found is None and writer == "bare edgelist" and could_be_misread(text, label):
            found = read(text, "--no-header", "--from", "edges")
        assert found == expected([whole]), text


LISTINGS = ["", "-a", "-A", "-c", "-d", "-e", "-E", "-H", "-M", "-W", "-s", "-t", "-b", "-G", "-y", "-o1", "-l9"]
TOOLS = [f"listg {flag} {quiet}" for flag in LISTINGS for quiet in ("", "-q")]


@pytest.mark.parametrize("tool", ["copyg -g", "copyg -s", "copyg -i", "copyg -sh", "copyg -z", *TOOLS])
def test_nauty(tool):
    dense = [graph for graph in NUMBERED if len(graph.edges) > 1]
    for graphs in [*([graph] for graph in dense), dense]:
        source = b"".join(nx.to_graph6_bytes(graph, header=False) for graph in graphs)
        text = subprocess.run(f"nauty-{tool}".split(), input=source, capture_output=True, check=True).stdout
        is_read = tool.startswith("copyg") and tool != "copyg -z"
        assert read(text) in [expected(graphs)] + [None] * (not is_read), text
