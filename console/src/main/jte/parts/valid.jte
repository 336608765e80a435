@param dev.xokepoint.console.web.Visit visit
@param dev.xokepoint.catalog.change.Plans.Plan page
@for(String warning : page.warnings())
  <p class="notice warn">@template.parts.text(warning)</p>
@else
  <p class="notice good">No mistakes.</p>
@endfor
