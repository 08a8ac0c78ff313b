// A block's charts, drawn by Chart.js. Each shows figures that a table also gives as text.
"use strict";

(() => {
  const { element, menu } = deckodds;
  const COLOURS = ["#1b8a68", "#e07b1a", "#3b78d8", "#d6455d", "#8a63d2", "#b39a00", "#17a2b8", "#8d6e52", "#d861b5", "#74a12e", "#7b8794", "#5352b8"];
  const SUIT_COLOURS = { spades: "#52607a", hearts: "#d6455d", diamonds: "#e07b1a", clubs: "#1b8a68" };
  const MOST_SLICES = 8;
  const MOST_CURVES = 16;
  const MOST_CHECKS = 30;
  const MOST_BARS = 400;
  const RARE = 1e-3;

  const colour = (index) => COLOURS[index % COLOURS.length];
  const themed = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
  const clipped = (text, most = 34) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
  const raised = (power) => [...String(power)].map((sign) => "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"["-0123456789".indexOf(sign)]).join("");

  function percentTick(share) {
    const percent = Number((share * 100).toPrecision(10));
    if (percent === 0 || percent >= 1e-4) return `${percent}%`;
    const [digits, power] = percent.toExponential().split("e");
    return `${digits === "1" ? "" : `${digits}×`}10${raised(power)}%`;
  }

  function valueAxis(block, isLogarithmic, values) {
    if (!block.isProbability) return {};
    if (!isLogarithmic) return { beginAtZero: true, ticks: { callback: percentTick } };
    const powers = values.filter((value) => value > 0).map(Math.log10);
    const top = Math.min(0, Math.ceil(powers.reduce((a, b) => Math.max(a, b), -300)));
    const least = Math.min(top - 1, Math.floor(powers.reduce((a, b) => Math.min(a, b), 0)));
    const step = Math.ceil((top - least) / 8);
    const ticks = Array.from({ length: Math.ceil((top - least) / step) + 1 }, (_, i) => Number(`1e${top - i * step}`));
    const afterBuildTicks = (axis) => (axis.ticks = ticks.map((value) => ({ value })).reverse());
    return { type: "logarithmic", min: ticks.at(-1), max: ticks[0], afterBuildTicks, ticks: { callback: percentTick } };
  }

  // Draws the interval of each datum that has `low` and `high`, along the axis of values.
  const whiskers = {
    id: "whiskers",
    afterDatasetDraw(chart, { index, meta }) {
      const isFlat = chart.options.indexAxis === "y";
      const scale = isFlat ? meta.xScale : meta.yScale;
      const { ctx } = chart;
      const dataset = chart.data.datasets[index];
      ctx.save();
      Object.assign(ctx, { strokeStyle: dataset.whiskerColor ?? themed("--ink"), lineWidth: 1.5 });
      ctx.beginPath();
      dataset.data.forEach(({ low, high }, i) => {
        if (!Number.isFinite(low) || !scale) return;
        const ends = [Math.max(low, scale.min), Math.min(high, scale.max)].map((end) => scale.getPixelForValue(end));
        const place = (along, aside) => (isFlat ? [along, meta.data[i].y + aside] : [meta.data[i].x + aside, along]);
        for (const [from, to] of [ends.map((end) => place(end, 0)), ...ends.map((end) => [place(end, -4), place(end, 4)])]) {
          ctx.moveTo(...from);
          ctx.lineTo(...to);
        }
      });
      ctx.stroke();
      ctx.restore();
    },
  };

  // Draws a dashed rule at one value of the horizontal axis.
  const rule = {
    id: "rule",
    beforeDatasetsDraw({ ctx, chartArea, scales }, _, { at }) {
      if (at === undefined) return;
      ctx.save();
      Object.assign(ctx, { strokeStyle: themed("--muted"), lineWidth: 1 });
      ctx.setLineDash([4, 4]);
      ctx.beginPath();
      ctx.moveTo(scales.x.getPixelForValue(at), chartArea.top);
      ctx.lineTo(scales.x.getPixelForValue(at), chartArea.bottom);
      ctx.stroke();
      ctx.restore();
    },
  };

  // A titled chart. `describe` gives its Chart.js configuration and height, or nothing to hide it.
  function chartView(block, title, options, describe) {
    const canvas = element("canvas", { role: "img", ariaLabel: `${title}: a chart of the figures in the table` });
    const frame = element("div", { className: "chart" }, canvas);
    const caption = element("p", { className: "legend" });
    const head = element("header", {}, element("h3", {}, title), element("div", { className: "options" }, ...options));
    const view = element("section", { className: "view" }, head, frame, caption);
    block.section.querySelector(".views").append(view);
    let chart, pending;
    function draw() {
      pending = chart?.destroy();
      Object.assign(Chart.defaults, { color: themed("--muted"), borderColor: themed("--rule"), animation: false, maintainAspectRatio: false });
      Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
      const { height = 320, words = "", ...config } = describe(frame.clientWidth) ?? {};
      view.hidden = !config.type;
      frame.style.height = `${height}px`;
      caption.textContent = words;
      chart = config.type && new Chart(canvas, { ...config, plugins: [whiskers, rule] });
    }
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
    matchMedia("print").addEventListener("change", draw);
    return () => (pending ??= requestAnimationFrame(draw));
  }

  const tooltip = (title) => ({ callbacks: { title: ([item]) => title(item), label: ({ raw }) => raw.text } });
  const interval = (cell) => (cell.exact === null ? { low: cell.low, high: cell.high } : {});
  const told = (cell) => (cell.exact === null ? cell.estimateText : cell.text);

  function pie(block, cells, width) {
    const names = cells.map((cell) => block.series[cell.series]);
    const dataset = {
      data: cells.map((cell) => ({ value: cell.value, text: told(cell) })),
      backgroundColor: names.map((name, i) => (Object.hasOwn(SUIT_COLOURS, name) ? SUIT_COLOURS[name] : colour(i + 4 * names.includes("spades")))),
      borderColor: themed("--paper"),
    };
    const labels = names.map((name, i) => `${clipped(name)}:  ${cells[i].text}`);
    const legend = { position: width > 520 ? "right" : "bottom", onClick: null, labels: { usePointStyle: true, padding: 14, color: themed("--ink"), font: { size: 13 } } };
    const options = { layout: { padding: { right: Math.max(0, width - 560) } }, plugins: { legend, tooltip: tooltip((item) => names[item.dataIndex]) } };
    return { type: "pie", height: width > 520 ? 280 : 380, data: { labels, datasets: [dataset] }, options };
  }

  function bars(block, cells, isLogarithmic) {
    const names = cells.map((cell) => block.series[cell.series]);
    const isFlat = !block.isNumeric && cells.length <= 20;
    const [along, across] = isFlat ? ["y", "x"] : ["x", "y"];
    const data = cells.map((cell, i) => ({ [along]: i, [across]: cell.value, text: told(cell), ...interval(cell) }));
    const scales = { [along]: { grid: { display: false } }, [across]: valueAxis(block, isLogarithmic, cells.map((cell) => cell.value)) };
    const options = { indexAxis: along, parsing: false, scales, plugins: { legend: { display: false }, tooltip: tooltip((item) => names[item.dataIndex]) } };
    const dataset = { data, backgroundColor: themed("--bar"), borderRadius: 3, maxBarThickness: 64, categoryPercentage: 0.92 };
    return { type: "bar", height: isFlat ? 50 + 28 * cells.length : 300, data: { labels: names.map((name) => clipped(name)), datasets: [dataset] }, options };
  }

  function distribution(block, page) {
    if (block.kind !== "distribution") return;
    const styles = ["Best fit", "Bars", "Bars, logarithmic", ...(block.isOneQuestion ? ["Pie"] : [])];
    let style = styles[0];
    const choose = menu("Chart", styles, 0, (index) => {
      style = styles[index];
      redraw();
    });
    const redraw = chartView(block, "Share of each outcome", [choose], (width) => {
      const all = block.at(page.point);
      const cells = all.slice(0, MOST_BARS);
      if (!cells.length) return;
      const isFew = cells.length <= MOST_SLICES && !block.isNumeric && block.isOneQuestion;
      const isPie = all.length === cells.length && (style === "Pie" || (style === styles[0] && isFew));
      const shares = cells.map((cell) => cell.value);
      const isSteep = !block.isNumeric && Math.min(...shares) < RARE * Math.max(...shares);
      const isLogarithmic = !isPie && (style === styles[2] || (style === styles[0] && isSteep));
      const words = [isLogarithmic && "Logarithmic scale", page.phrase(), all.length > MOST_BARS && `the first ${MOST_BARS} outcomes`].filter(Boolean).join("; ");
      return { ...(isPie ? pie(block, cells, width) : bars(block, cells, isLogarithmic)), words };
    });
    return redraw;
  }

  function curve(block, series, cells, numbers, isLogarithmic) {
    const data = cells.flatMap((cell, i) => {
      const y = cell && (cell.value > 0 || !isLogarithmic) ? cell.value : null;
      return cell ? [{ x: numbers[i], y, text: `${block.series[series]}: ${told(cell)}`, ...interval(cell) }] : [];
    });
    const [tint, isDashed] = [colour(series), series % 3 === 2 && block.series.length > 6];
    const look = { borderColor: tint, backgroundColor: tint, whiskerColor: tint, borderWidth: 2, borderDash: isDashed ? [6, 3] : [] };
    return { label: clipped(block.series[series]), data, pointRadius: data.length > 60 ? 0 : 2.5, clip: 8, ...look };
  }

  function curves(block, page) {
    const sliders = page.controls.flatMap((control, i) => (control.numbers?.length > 2 ? [i] : []));
    if (block.kind === "distribution" || !sliders.length) return;
    const length = (i) => page.controls[i].texts.length;
    const shown = block.series.map((_, i) => i);
    const peaks = shown.map((series) => block.cells.reduce((most, cell) => (cell.series === series ? Math.max(most, cell.value) : most), 0));
    const rare = block.cells.filter((cell) => cell.value > 0 && cell.value < RARE * Math.max(...peaks));
    const state = {
      along: sliders.indexOf(sliders.reduce((a, b) => (length(b) > length(a) ? b : a))),
      scale: Number(block.isProbability && rare.length >= block.cells.length / 4),
      series: shown.length > MOST_CURVES ? 1 : 0,
    };
    const option = (key, title, texts) => menu(title, texts, state[key], (index) => {
      state[key] = index;
      redraw();
    });
    const options = [
      option("series", "Question", shown.length > 1 ? ["All", ...block.series] : []),
      option("along", "Along", sliders.map((i) => page.controls[i].title)),
      option("scale", "Scale", block.isProbability ? ["Linear", "Logarithmic"] : []),
    ];
    const redraw = chartView(block, "Across the sweep", options, (width) => {
      const along = sliders[state.along];
      const { numbers, title } = page.controls[along];
      const points = numbers.map((_, position) => page.pointAt({ [along]: position }));
      const datasets = (state.series ? [state.series - 1] : shown).map((series) =>
        curve(block, series, points.map((point) => block.cell(point, series)), numbers, state.scale));
      const x = { type: "linear", min: numbers[0], max: numbers.at(-1), title: { display: true, text: title }, grid: { display: false }, ticks: numbers.every(Number.isInteger) ? { precision: 0 } : {} };
      const y = valueAxis(block, state.scale, datasets.flatMap((dataset) => dataset.data.map((datum) => datum.y)));
      const legend = { display: datasets.length > 1, position: width > 680 ? "right" : "bottom", labels: { boxWidth: 18, boxHeight: 1, color: themed("--ink") } };
      const plugins = { legend, rule: { at: numbers[page.choice[along]] }, tooltip: tooltip((item) => `${title} = ${item.raw.x}`) };
      const height = 340 + (legend.display && width <= 680 ? 14 * datasets.length : 0);
      const interaction = { mode: "nearest", intersect: false };
      return { type: "line", height, words: page.phrase([along]), data: { datasets }, options: { parsing: false, scales: { x, y }, interaction, plugins } };
    });
    return redraw;
  }

  // Values of any size share one axis when each is measured by its own interval.
  function againstExact(block, page) {
    const isCheck = (cell) => cell.exact !== null && Number.isFinite(cell.low) && cell.high > cell.low;
    const checks = block.cells.filter(isCheck);
    if (!checks.length) return;
    const isAll = checks.length <= MOST_CHECKS;
    const name = (cell) => {
      const where = isAll ? page.phrase([], page.points[cell.point]) : "";
      return [(block.series.length > 1 || !where) && block.series[cell.series], where].filter(Boolean).join(", ");
    };
    return chartView(block, "Estimates against the exact values", [], () => {
      const cells = (isAll ? checks : block.at(page.point).filter(isCheck)).slice(0, MOST_CHECKS);
      if (!cells.length) return;
      const data = cells.map((cell, y) => {
        const apart = (value) => (2 * (value - cell.exact)) / (cell.high - cell.low);
        return { x: apart(cell.estimate), y, low: apart(cell.low), high: apart(cell.high), text: `${cell.estimateText}; exactly ${cell.text}` };
      });
      const reach = Math.ceil(Math.max(2, ...data.flatMap(({ low, high }) => [-low, high])));
      const x = { min: -reach, max: reach, ticks: { precision: 0, callback: (value) => value || "exact" }, title: { display: true, text: "Distance, in halves of each interval" } };
      const y = { type: "category", labels: cells.map((cell) => clipped(name(cell))), offset: true, grid: { display: false }, ticks: { autoSkip: false } };
      const dataset = { data, backgroundColor: themed("--accent"), whiskerColor: themed("--accent"), pointRadius: 4 };
      const plugins = { legend: { display: false }, rule: { at: 0 }, tooltip: tooltip((item) => name(cells[item.dataIndex])) };
      const words = "Each estimate with its 95% interval. About 19 in 20 should cross the exact value.";
      return { type: "scatter", height: 76 + 24 * cells.length, words, data: { datasets: [dataset] }, options: { indexAxis: "y", parsing: false, scales: { x, y }, plugins } };
    });
  }

  if (window.Chart) deckodds.views.push(distribution, curves, againstExact);
})();
