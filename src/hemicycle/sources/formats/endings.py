"""The formats, by the endings of files' names. Anything else is taken for delimited text."""

DELIMITED = (".csv", ".tsv", ".txt", ".tab", ".dat")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
PARQUET = (".parquet", ".pq")
JSON = (".json", ".jsonl", ".ndjson")
R = (".rda", ".rdata", ".rds")
STATA = (".dta",)
READABLE = (*DELIMITED, *WORKBOOKS, *PARQUET, *JSON, *R, *STATA)

COMPRESSED = (".gz", ".bz2", ".xz")
ARCHIVES = (".zip", ".tar", ".tgz")
ENDINGS = (*READABLE, *ARCHIVES, *COMPRESSED)

UNREADABLE = {
    ".7z": "a 7-Zip archive",
    ".rar": "a RAR archive",
    ".zst": "compressed with Zstandard",
    ".pdf": "a PDF document",
    ".doc": "a Word document",
    ".docx": "a Word document",
    ".numbers": "an Apple Numbers spreadsheet",
    ".sav": "an SPSS file",
    ".por": "an SPSS file",
    ".sas7bdat": "a SAS file",
    ".mat": "a MATLAB file",
    ".feather": "an Arrow file",
    ".arrow": "an Arrow file",
    ".pkl": "a Python pickle",
    ".mdb": "an Access database",
    ".accdb": "an Access database",
    ".sqlite": "an SQLite database",
    ".db": "a database",
}
