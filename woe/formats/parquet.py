"""Write facts as Parquet, with the fields of the JSON Lines record."""

from collections.abc import Iterable
from typing import IO, Any

from woe.text.errors import MissingExtraError

GROUP_BYTES = 16_000_000
"""How much JSON goes into one row group."""


def write_parquet(batches: Iterable[bytes], stream: IO[bytes]) -> None:
    """Write batches of JSON Lines as one Parquet file."""
    try:
        import pyarrow
        from pyarrow import json, parquet
    except ImportError as error:
        raise MissingExtraError("Parquet output", "parquet") from error
    schema = _schema(pyarrow)
    with parquet.ParquetWriter(stream, schema, compression="zstd") as writer:

        def flush() -> None:
            reading = json.ReadOptions(use_threads=False, block_size=len(group) + 1)
            parsing = json.ParseOptions(explicit_schema=schema)
            writer.write_table(json.read_json(pyarrow.BufferReader(bytes(group)), reading, parsing))
            group.clear()

        group = bytearray()
        for batch in batches:
            group += batch
            if len(group) >= GROUP_BYTES:
                flush()
        if group:
            flush()


def _schema(arrow: Any) -> Any:
    text, number, flag = arrow.string(), arrow.float64(), arrow.bool_()
    spans = arrow.list_(arrow.list_(arrow.int32()))
    parts = {"arg1": spans, "rel": spans, "arg2": spans, "extra": arrow.list_(spans)}
    fields = {"doc": text, "sentence": text, "start": arrow.int64()}
    fields |= {"arg1": text, "rel": text, "arg2": text, "extra": arrow.list_(text)}
    fields |= {"spans": arrow.struct(parts), "confidence": number}
    fields |= {"pattern": text, "pattern_score": number, "negated": flag}
    fields |= {"modal": text, "attributed": text, "conditional": text, "question": flag}
    pair = {"arg1": text, "arg2": text}
    fields["normal"] = arrow.struct(
        {"arg1": text, "rel": text, "arg2": text, "extra": fields["extra"]}
    )
    fields |= {"kinds": arrow.struct(pair), "entities": arrow.struct(pair)}
    return arrow.schema(fields)
