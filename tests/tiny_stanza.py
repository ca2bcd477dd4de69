"""Train a tiny Stanza pipeline on made-up sentences, into `models` in the current folder."""

import random
from pathlib import Path


def write_treebank(name, count):
    texts, blocks = [], []
    for _ in range(count):
        person, place = random.sample("Ada Zoë Piet Oxlea Dunlow Petrel It She Roe".split(), 2)
        verb = random.choice("sold bought founded married opened".split())
        thing = random.choice("mill boat farm company village library".split())
        rows = [(person, "PROPN", "NNP", 2, "nsubj"), (verb, "VERB", "VBD", 0, "root")]
        rows += random.choice(
            [
                [("the", "DET", "DT", 4, "det"), (thing, "NOUN", "NN", 2, "obj")],
                [(place, "PROPN", "NNP", 2, "obj")],
            ]
        )
        if random.random() < 0.5:
            rows += [("in", "ADP", "IN", len(rows) + 2, "case"), (place, "PROPN", "NNP", 2, "obl")]
        texts.append(" ".join(row[0] for row in rows) + ".")
        rows.append((".", "PUNCT", ".", 2, "punct"))
        lines = [
            f"{n}\t{word}\t{word}\t{upos}\t{tag}\t_\t{head}\t{label}\t_\t_\n"
            for n, (word, upos, tag, head, label) in enumerate(rows, 1)
        ]
        blocks.append(f"# text = {texts[-1]}\n{''.join(lines)}\n")
    paragraphs = [" ".join(texts[start : start + 5]) + "\n\n" for start in range(0, count, 5)]
    Path(f"{name}.txt").write_text("".join(paragraphs), "utf-8")
    Path(f"{name}.conllu").write_text("".join(blocks), "utf-8")


def main():
    import torch
    from stanza.models import lemmatizer, parser, tagger, tokenizer
    from stanza.utils.datasets import prepare_tokenizer_data

    random.seed(1)
    torch.set_num_threads(1)
    for name, count in (("train", 300), ("dev", 20)):
        write_treebank(name, count)
        flags = f"{name}.txt {name}.conllu -o ./{name}.labels -m ./{name}.json"
        prepare_tokenizer_data.main(flags.split())
    common = "--shorthand en_tiny --save_dir models --device cpu"
    files = f"{common} --train_file train.conllu --eval_file dev.conllu"
    network = (
        f"{files} --lang en --no_pretrain --no_char --no_second_optim --optim adam --lr 0.01 "
        "--num_layers 1 --hidden_dim 32 --deep_biaff_hidden_dim 16 --word_emb_dim 16 "
        "--tag_emb_dim 16 --dropout 0.1 --max_steps 80 --eval_interval 80"
    )
    steps = {
        tokenizer: f"{common} --lang en --txt_file train.txt --label_file train.labels "
        "--dev_txt_file dev.txt --dev_label_file dev.labels --dev_conll_gold dev.conllu "
        "--mwt_json_file dev.json --hidden_dim 16 --emb_dim 16 --lr0 0.02 --steps 100 "
        "--eval_steps 100 --save_name tokenize.pt",
        tagger: f"{network} --composite_deep_biaff_hidden_dim 16 --batch_size 32 "
        "--save_name pos.pt",
        lemmatizer: f"{files} --dict_only --save_name lemma.pt",
        parser: f"{network} --batch_size 400 --no_checkpoint --save_name depparse.pt",
    }
    for step, flags in steps.items():
        step.main(flags.split())
    Path("models/resources.json").write_text("{}")


if __name__ == "__main__":
    main()
