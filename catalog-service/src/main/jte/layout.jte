@param String title
@param String nonce
@param gg.jte.Content content
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Xokepoint</title>
<style nonce="${nonce}">
  :root {
    color-scheme: light dark;
    --page: light-dark(#f4f5f7, #111418);
    --card: light-dark(#ffffff, #1b1f26);
    --text: light-dark(#1a1f27, #e7eaef);
    --quiet: light-dark(#58616f, #9fa8b6);
    --line: light-dark(#d9dde4, #353c48);
    --accent: light-dark(#1f56c9, #8ab0ff);
  }
  * { box-sizing: border-box; }
  body { margin: 0; padding: 6vh 1rem; background: var(--page); color: var(--text); font: 1rem/1.5 system-ui, sans-serif; }
  header, main { max-width: 34rem; margin: 0 auto; overflow-wrap: anywhere; }
  header { padding: 0 .25rem .75rem; color: var(--quiet); font-weight: 600; }
  main { padding: clamp(1.25rem, 5vw, 2rem); background: var(--card); border: 1px solid var(--line); border-radius: .75rem; }
  h1 { margin: 0 0 1rem; font-size: 1.4rem; line-height: 1.25; }
  a { color: var(--accent); }
  code { font: .9em ui-monospace, monospace; }
  dl, ul { margin: 0; padding: 0; list-style: none; }
  dt { padding-top: .75rem; border-top: 1px solid var(--line); }
  dd { margin: 0 0 .75rem; }
  dd + dd { padding-top: .25rem; }
  dt, small { color: var(--quiet); font-size: .875rem; }
  small { display: block; }
  .tools { display: flex; flex-wrap: wrap; gap: .375rem; margin: .375rem 0; }
  .tools li { padding: 0 .5rem; background: var(--page); border-radius: .375rem; }
  .row { display: flex; gap: .75rem; align-items: center; justify-content: space-between; margin-top: 1rem; }
  .row > * { flex: 1; }
  li.row > form { flex: none; }
  button, .button { padding: .625rem 1.25rem; border: 1px solid var(--line); border-radius: .5rem; background: none;
    color: inherit; font: inherit; font-weight: 600; text-align: center; text-decoration: none; cursor: pointer; }
  button:hover, .button:hover { border-color: var(--accent); }
  .primary { border-color: var(--accent); background: var(--accent); color: var(--card); }
</style>
</head>
<body>
<header>Xokepoint</header>
<main>
<h1>${title}</h1>
${content}
</main>
</body>
</html>
