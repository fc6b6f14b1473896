"""Reading what `train` and `trace` write for programs."""

from harness import Case, rows


class TrainingCase(Case):
    def figures(self, *arguments, **options):
        return rows(self.bpstep("train", *arguments, "-f", "csv", **options).stdout)

    def figure(self, figures, measure, part="training", variant="", of="", to=""):
        [row] = [row for row in figures if (row["measure"], row["part"], row["variant"], row["of"],
                                            row["to"]) == (measure, part, variant, of, to)]
        return float(row["value"])

    def predictions(self, lesson, *inputs, settings=()):
        options = [word for values in inputs for word in ("--predict", values)]
        return self.figures(lesson, *options, *settings)

    def traced(self, lesson, step, *options):
        """One step's values, by (quantity, from, node)."""
        text = self.bpstep("trace", lesson, "--steps", step, "-f", "csv", *options).stdout
        return {(row["quantity"], row["from"], row["node"]): float(row["value"])
                for row in rows(text)}
