"""The table in a browser's tab, with table-worker.js in the place of a kernel."""

import json
import sys
from collections.abc import Awaitable, Callable
from typing import Any, Final

import comm

from bjwidgets.locale import phrase
from bjwidgets.session.address import read_query
from bjwidgets.session.session import Session
from bjwidgets.site.late_files import NUMPY, LateFiles
from bjwidgets.site.second_python import Ask, SecondPython
from bjwidgets.storage.journal import journal_path
from bjwidgets.ui.browser.long_work import BackgroundWork
from bjwidgets.ui.controller import Controller, empty_root

#: What to tell the player, for each way in which kept-file.js says that it has failed.
_STORAGE_FAULTS: Final = {
    "full": phrase("The browser has no room left for it."),
    "blocked": phrase("The browser keeps no site data."),
}


class Tab:
    """`post` takes each of the widgets' messages, as JSON and a list of bytes."""

    def __init__(
        self,
        query: str,
        post: Callable[[str, list[bytes]], object],
        ask: Ask,
        late_files: LateFiles,
    ) -> None:
        class PostingComm(comm.BaseComm):  # type: ignore[name-defined,misc]
            def publish_msg(
                self, msg_type: str, data: Any, metadata: Any, buffers: Any, **_keys: Any
            ) -> None:
                content = {"comm_id": self.comm_id, "data": data}
                message = {"msg_type": msg_type, "content": content, "metadata": metadata}
                post(json.dumps(message), [*map(bytes, buffers or ())])

        def ask_with_numpy(job: str) -> Awaitable[str]:
            late_files.require(NUMPY)  # the second Python starts with this one's copy
            return ask(job)

        comm.create_comm = PostingComm
        self._late_files = late_files
        sys.meta_path.append(late_files)
        BackgroundWork.worker = SecondPython(ask_with_numpy)
        self._session = Session.for_page(read_query(query))
        root = empty_root()
        self.widget_id = root.model_id
        self._controller = Controller(root, self._session, is_page=True)
        self.journal_path = str(journal_path())

    def receive(self, text: str, buffers: Any) -> None:
        """Give a widget a message from its view."""
        message = {"content": json.loads(text), "buffers": [*buffers.to_py()]}
        comm.get_comm_manager().comm_msg(None, "", message)  # type: ignore[arg-type]

    def report_file(self, name: str, state: str) -> None:
        """Hear how a file's download has gone, and go on with whatever was waiting for it."""
        self._late_files.hear(name, state, self._controller.refresh)

    def is_saved(self) -> bool:
        """Say whether a reload would come back to this game."""
        return not self._session.problem

    def report_storage(self, fault: str) -> None:
        """Hear why the browser cannot keep the journal, or "" once it can."""
        self._session.report_storage(_STORAGE_FAULTS.get(fault, ""))
