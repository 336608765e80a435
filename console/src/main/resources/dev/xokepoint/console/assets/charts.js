// Draws the overview's charts from its table, in the colours that the totals have.

{
  const activity = document.getElementById("activity");
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  /** @type {uPlot[]} */
  let plots = [];

  /** @param {number} micros */
  const lapse = (micros) => (micros >= 1e6 ? `${+(micros / 1e6).toPrecision(3)} s` : `${+(micros / 1e3).toPrecision(3)} ms`);

  /** @param {HTMLElement} holder */
  const plot = (holder) => {
    const stacked = holder.dataset.chart === "calls";
    const rows = [...document.querySelectorAll("#activity details tbody tr")];
    const times = rows.map((row) => Date.parse(row.querySelector("time")?.dateTime ?? "") / 1000);
    const step = times[1] - times[0];
    const days = step > 3600;
    const keys = /** @type {HTMLElement[]} */ ([...(holder.parentElement?.querySelectorAll("[data-series]") ?? [])]);
    const columns = keys.map(({ dataset: { series } }) =>
      rows.map((row) => {
        const value = row.querySelector(`[data-${series}]`)?.getAttribute(`data-${series}`);
        return value ? Number(value) : null;
      }),
    );
    // A stack is bars of running sums, the tallest drawn first.
    const drawn = keys
      .map((key, at) => ({
        label: key.textContent,
        colour: getComputedStyle(key, "::before").backgroundColor,
        values: columns[at],
        heights: stacked ? rows.map((_, row) => columns.slice(0, at + 1).reduce((sum, column) => sum + (column[row] ?? 0), 0)) : columns[at],
      }))
      .reverse();
    const { color, borderTopColor } = getComputedStyle(holder);
    const axis = { stroke: color, font: "12px system-ui, sans-serif", ticks: { show: false } };
    /** @param {number} seconds */
    const utc = (seconds) => new Date(seconds * 1000).toISOString().replace("T", " ");

    return new uPlot(
      {
        width: holder.clientWidth,
        height: holder.clientHeight,
        cursor: { y: false, drag: { x: false, y: false }, points: stacked ? { show: false } : {} },
        scales: {
          x: { time: false, range: () => [times[0] - step / 2, times[times.length - 1] + step / 2] },
          y: { range: (_plot, _least, most) => [0, (most || 1) * 1.1] },
        },
        axes: [
          {
            ...axis,
            size: 28,
            space: 56,
            grid: { show: false },
            incrs: days ? [86400, 172800] : [300, 600, 900, 1800, 7200, 10800, 21600, 43200],
            values: (_plot, ticks) => ticks.map((tick) => (days ? utc(tick).slice(5, 10) : utc(tick).slice(11, 16))),
          },
          {
            ...axis,
            size: stacked ? 40 : 60,
            grid: { stroke: borderTopColor, width: 1 },
            values: (_plot, ticks) => ticks.map((tick) => (!stacked ? lapse(tick) : Number.isInteger(tick) ? compact.format(tick) : "")),
          },
        ],
        series: [
          { label: "UTC", value: (_plot, time) => (time === null ? "" : utc(time).slice(5, 16)) },
          ...drawn.map(({ label, colour, values }) => ({
            label,
            stroke: colour,
            /** @type {SeriesValue} */
            value: (_plot, _height, _series, row) => {
              const value = row === null ? null : values[row];
              return value === null ? "–" : stacked ? value.toLocaleString("en") : lapse(value);
            },
            ...(stacked
              ? { fill: colour, width: 0, points: { show: false }, paths: uPlot.paths.bars({ size: [0.8, 40] }) }
              : { width: 2, points: { show: true, size: 4, fill: colour } }),
          })),
        ],
      },
      [times, ...drawn.map(({ heights }) => heights)],
      holder,
    );
  };

  const draw = () => {
    plots.forEach((each) => each.destroy());
    plots = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-chart]"))].map(plot);
  };

  activity?.addEventListener("htmx:afterSwap", draw);
  addEventListener("resize", draw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
}
