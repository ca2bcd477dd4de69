import gzip
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import DATA, conllu, error_of, woe
from tests.test_woe_parse import DAN
from woe.evaluation.benchie import Benchie
from woe.evaluation.carb import Carb, match
from woe.evaluation.scores import paired_bootstrap
from woe.evaluation.tuples import Row

CARB = "Ada sold the mill .\tsold\tAda\tthe mill\nBo grows rye in Ash .\tgrows\tBo\trye\tin Ash\n"
SYSTEM = "Ada sold the mill .\t0.9\tsold\tAda\tmill\nAda sold the mill .\t0.1\tis\tAda\tthe\n"
BENCHIE = (
    "sent_id:1\tAda sold the mill .\n1--> Cluster 1:\nAda --> sold --> [the] mill\n\n"
    "sent_id:2\tIt rains .\n2--> Cluster 1:\nIt --> is --> raining\n"
)
FLOORS = json.loads((DATA / "floors.json").read_text())


def figures(*arguments):
    return json.loads(woe("evaluate", *arguments, "--format", "json").stdout)


@pytest.fixture
def files(tmp_path):
    for name, text in {"gold": CARB, "system": SYSTEM, "benchie": BENCHIE}.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def test_carb_by_hand(files):
    found = figures("carb", "--gold", files / "gold", "--system", files / "system")
    assert (found["precision"], found["recall"], found["threshold"]) == (1, 3 / 8, 0.9)
    assert found["auc"] == pytest.approx(3 / 8)
    assert found["one_to_one_f1"] == found["f1"] == pytest.approx(6 / 11)


def test_the_carb_format_scores_as_the_extractor_does(files):
    text = "Ada sold the mill .\nBo grows rye in Ash .\n"
    flags = ("--shape", "frames", "--min-confidence", 0)
    woe("extract", "--lines", "--format", "carb", *flags, "-o", files / "out", stdin=text)
    written = figures("carb", "--gold", files / "gold", "--system", files / "out")
    direct = figures("carb", "--gold", files / "gold", *flags)
    assert written["f1"] == direct["f1"] == 1
    assert "extractor:woe|shape:frames" in direct["signature"]


def test_benchie_and_the_listing_of_mistakes(files):
    (files / "out").write_text("1\tAda\tsold\tmill\n1\tAda\tsold\tthe mill\n1\tAda\tsold\tthe\n")
    command = ("benchie", "--gold", files / "benchie", "--system", files / "out")
    found = figures(*command, "--mistakes", files / "list")
    assert (found["precision"], found["recall"]) == (0.5, 0.5)
    listed = [line.split("\t")[:2] for line in (files / "list").read_text().splitlines()]
    assert listed == [["false", "(Ada; sold; the)"], ["miss", "(It; is; raining)"]]
    woe("evaluate", *command, "--mistakes", files / "out", status=2)


def test_gold_as_people_save_it(files):
    (files / "b.gz").write_bytes(gzip.compress(CARB.replace("\n", "\r\n\r\n").encode("utf-8-sig")))
    clean, saved = (figures("carb", "--gold", files / name) for name in ("gold", "b.gz"))
    assert clean == saved


def test_bad_files_are_named(files):
    command = ("evaluate", "carb", "--gold", files / "gold", "--system")
    assert "gold, line 1" in error_of(*command, files / "gold")
    (files / "other").write_text("Otters swim .\t1\tswim\tOtters\t.\n")
    assert "another split" in error_of(*command, files / "other")
    assert "gold, line 1" in error_of("evaluate", "benchie", "--gold", files / "gold")
    assert "missing" in error_of("evaluate", "carb", "--gold", files / "missing")


def test_the_bootstrap_tells_a_lead_from_a_tie(files):
    gold = [Row(f"s{n}", "sold", ("Ada", "rye")) for n in range(40)]
    carb = Carb(gold)
    lead = paired_bootstrap(carb.score(gold), carb.score(gold[:20]))
    assert 0 < lead["low"] < lead["f1_difference"] < lead["high"]
    assert lead["p_value"] < 0.01
    assert paired_bootstrap(carb.score(gold[20:]), carb.score(gold[:20]))["p_value"] > 0.5
    compared = figures("carb", "--gold", files / "gold", "--against", files / "system")
    assert compared["against"]["f1_difference"] > 0


_WORDS = st.lists(st.sampled_from("abc"), min_size=1, max_size=3).map(" ".join)
_ROWS = st.builds(Row, st.sampled_from("xy"), _WORDS, st.tuples(_WORDS, _WORDS), st.floats(0, 1))


@given(st.lists(_ROWS, min_size=1), st.lists(_ROWS))
def test_scores_stay_in_range(gold, system):
    assert match(gold[0], gold[0]) == (1, 1)
    scores = Carb(gold).score(system).figures
    assert all(-1e-9 <= value <= 1 + 1e-9 for value in scores.values())
    assert scores["one_to_one_f1"] <= scores["f1"] + 1e-9


def test_a_treebank(tmp_path):
    (tmp_path / "right.conllu").write_text(conllu(DAN))
    (tmp_path / "wrong.conllu").write_text(conllu(DAN.replace("4/obl", "4/obj")))
    assert figures("conllu", "--gold", tmp_path / "right.conllu")["las"] == 1
    wrong = figures("conllu", "--gold", tmp_path / "wrong.conllu")
    assert (wrong["uas"], wrong["las"]) == (1, pytest.approx(6 / 7))


def test_the_golden_tables(shared):
    folder = shared / "data/eval"
    lines = (folder / "SCORING.md").read_text().splitlines()
    rows = [line.strip("| ").split(" | ") for line in lines if re.search(r"\| 0\.\d+ \|$", line)]
    assert len(rows) == 27
    for row in rows:
        if row[0] in ("dev", "test"):
            benchmark, expected = Carb.load(folder / f"carb/{row[0]}_gold.tsv"), row[3:8]
            path = folder / f"carb/systems/{row[0]}/{row[1]}.tsv.gz"
        else:
            benchmark, expected = Benchie.load(folder / "benchie/gold.txt"), row[2:]
            path = folder / f"benchie/systems/{row[0]}.tsv"
        scores = benchmark.score(benchmark.read_system(path)).figures
        assert [f"{value:.3f}" for value in scores.values()][: len(expected)] == expected, row


@pytest.mark.parametrize("flags", FLOORS["carb dev f1"])
def test_floors_on_carb_dev(shared, flags):
    found = figures("carb", "--gold", shared / "data/eval/carb/dev_gold.tsv", *flags.split())
    assert found["signature"].startswith(FLOORS["carb dev data"])
    assert found["f1"] >= FLOORS["carb dev f1"][flags]


def test_floors_on_benchie_and_gum_dev(shared):
    tuning = ("benchie", "--gold", shared / "data/eval/benchie/gold.txt", "--part", "tuning")
    assert figures(*tuning)["f1"] >= FLOORS["benchie tuning f1"]
    treebank = shared / "data/ud/gum-dev.conllu.gz"
    assert figures("conllu", "--gold", treebank)["las"] >= FLOORS["gum dev las"]
