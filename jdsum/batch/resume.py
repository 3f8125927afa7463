"""Keep a job's finished rows beside its output, so that an interrupted run can go on."""

import glob
import hashlib
import json
from pathlib import Path

from jdsum.batch.added import COLUMNS
from jdsum.batch.job import BatchJob
from jdsum.files import replacing
from jdsum.model.checkpoint import WEIGHTS
from jdsum.wording import UserError

_HEADER = {"format": 1}


class ResumeFile:
    """A header line, then a JSON list of added cells for each row.

    Its name holds a digest of the postings, the models and the added columns. A run that differs
    in any of them neither uses this file nor spoils it.
    """

    def __init__(self, job: BatchJob, output: Path) -> None:
        digest = hashlib.sha256(ascii(COLUMNS).encode())
        for weights in sorted(job.summarizer.family.folder.glob(f"*/**/{WEIGHTS}")):
            digest.update(weights.read_bytes())
        for index, text in enumerate(job.texts()):
            digest.update(ascii([text, str(job.table.problems.get(index))]).encode())
        self.job, self.output = job, output
        self.path = output.with_name(f"{output.name}.{digest.hexdigest()[:12]}.resume")
        self._saved = 0

    def restore(self) -> None:
        """Give the job the rows of an earlier run, up to a line that was cut short."""
        if not self.path.exists():
            return
        lines = []
        for line in self.path.read_bytes().splitlines():
            try:
                lines.append(json.loads(line))
            except ValueError:
                break
        if lines and lines[0] != _HEADER:
            raise UserError("resume_unknown", path=self.path)
        self.job.rows += lines[1:]

    def save(self) -> None:
        lines = [json.dumps(row) + "\n" for row in self.job.rows[self._saved :]]
        if self._saved:
            with self.path.open("a", encoding="ascii") as file:
                file.writelines(lines)
        else:  # written whole, which also drops a line that was cut short
            with replacing(self.path) as draft:
                draft.write_text(json.dumps(_HEADER) + "\n" + "".join(lines), encoding="ascii")
        self._saved = self.job.done

    def clear(self) -> None:
        """Remove what any run left for this output."""
        for path in self.output.parent.glob(f"{glob.escape(self.output.name)}.{'?' * 12}.resume*"):
            path.unlink()
