// As much of uPlot as the charts use.
type SeriesValue = (plot: uPlot, value: number | null, series: number, row: number | null) => string;

interface PlotOptions {
  width: number;
  height: number;
  cursor: object;
  scales: Record<string, { time?: boolean; range: (plot: uPlot, least: number, most: number | null) => number[] }>;
  axes: { values: (plot: uPlot, ticks: number[]) => string[]; [option: string]: unknown }[];
  series: { label: string | null; value: SeriesValue }[];
}

declare class uPlot {
  static paths: { bars(options: { size: number[] }): unknown };
  constructor(options: PlotOptions, data: (number | null)[][], holder: HTMLElement);
  destroy(): void;
}
