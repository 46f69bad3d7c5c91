"""A window from which one file can be dragged, as from a file manager: drag_source.py FILE"""

import sys
from pathlib import Path

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, Gtk

uri = Path(sys.argv[1]).as_uri()
window = Gtk.Window()
area = Gtk.EventBox()
area.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
area.drag_source_add_uri_targets()
area.connect("drag-data-get", lambda _, __, data, *rest: data.set_uris([uri]))
# It then gets out of the way of whatever is beneath it.
area.connect("drag-begin", lambda *_: (window.iconify(), print("dragging", flush=True)))
area.connect("drag-end", Gtk.main_quit)
window.connect("map-event", lambda *_: print("shown", flush=True))
window.add(area)
window.maximize()
window.show_all()
Gtk.main()
