"""The book's Sphinx extension: live instruments, folded solutions, slides, source buttons."""

from sphinx.application import Sphinx

from . import (
    bundle,
    edition,
    figures,
    forms,
    licences,
    live,
    pages,
    previews,
    repository,
    slides,
    streams,
)


def setup(app: Sphinx) -> dict[str, bool]:
    streams.mend_merging()
    app.connect("config-inited", repository.add_buttons)
    app.connect("config-inited", previews.find_site)
    app.connect("doctree-read", pages.mark_captions)
    app.connect("doctree-read", forms.shape, priority=600)
    app.connect("doctree-read", pages.fold_solutions, priority=400)  # before contents are listed
    app.connect("html-page-context", live.enliven, priority=400)  # before myst-nb adds its scripts
    app.connect("html-page-context", pages.drop_unused_scripts, priority=900)
    app.connect("html-page-context", forms.mark_code)
    app.connect("html-page-context", figures.offer_twins)
    app.connect("html-page-context", previews.describe)
    app.connect("html-page-context", licences.link_from_footer)
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-skip-member", pages.skip_tuple_fields)
    app.connect("build-finished", pages.mend_markup)
    app.connect("build-finished", pages.write_entrance)
    app.connect("build-finished", figures.publish)
    app.connect("build-finished", bundle.publish)
    app.connect("build-finished", slides.publish)
    app.connect("build-finished", edition.stamp, priority=800)  # once every live file is there
    return {"parallel_read_safe": True}
