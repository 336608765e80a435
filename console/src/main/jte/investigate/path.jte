@import dev.xokepoint.console.investigate.*
@import dev.xokepoint.console.web.Words
@param CallView page
<section class="card" aria-labelledby="path">
  <h2 id="path">Path <small>The steps took ${page.deciding()}. A wait for relations or facts counts with the step that follows it.</small></h2>
  <table class="stacks path">
    <thead><tr><th scope="col">Step</th><th scope="col">Result</th><th scope="col" class="number">Took</th><th scope="col">Timing</th></tr></thead>
    <tbody>
      @for(Stage stage : page.stages())
        <tr class="${stage.tone()}">
          <th scope="row">${stage.name()}</th>
          <td><span class="badge">${Words.spaced(stage.result())}</span> @template.parts.text(stage.detail())</td>
          <td class="number">${stage.took()}</td>
          <td>@if(stage.width() > 0)<svg viewBox="0 0 1000 10" preserveAspectRatio="none" aria-hidden="true"><rect x="${stage.x()}" width="${stage.width()}" height="10"></rect></svg>@endif</td>
        </tr>
      @endfor
    </tbody>
  </table>
</section>
