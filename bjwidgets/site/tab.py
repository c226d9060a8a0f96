"""The table in a browser's tab, with table-worker.js in the place of a kernel."""

import json
import sys
from collections.abc import Awaitable, Callable
from typing import Any

import comm

from bjwidgets.session.address import read_query
from bjwidgets.session.session import Session
from bjwidgets.site.late_numpy import LateNumPy
from bjwidgets.site.second_python import Ask, SecondPython
from bjwidgets.storage.journal import journal_path
from bjwidgets.ui.browser.long_work import BackgroundWork
from bjwidgets.ui.controller import Controller, empty_root


class Tab:
    """`post` takes each of the widgets' messages, as JSON and a list of bytes."""

    def __init__(
        self,
        query: str,
        post: Callable[[str, list[bytes]], object],
        ask: Ask,
        fetch_numpy: Callable[[], object],
    ) -> None:
        class PostingComm(comm.BaseComm):  # type: ignore[name-defined,misc]
            def publish_msg(
                self, msg_type: str, data: Any, metadata: Any, buffers: Any, **_keys: Any
            ) -> None:
                content = {"comm_id": self.comm_id, "data": data}
                message = {"msg_type": msg_type, "content": content, "metadata": metadata}
                post(json.dumps(message), [*map(bytes, buffers or ())])

        def ask_with_numpy(job: str) -> Awaitable[str]:
            self._numpy.require()  # the second Python starts with this one's copy
            return ask(job)

        comm.create_comm = PostingComm
        self._numpy = LateNumPy(fetch_numpy)
        sys.meta_path.append(self._numpy)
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

    def report_numpy(self, state: str) -> None:
        """Hear how NumPy's download has gone, and go on with whatever was waiting for it."""
        self._numpy.hear(state, self._controller.refresh)

    def is_saved(self) -> bool:
        """Say whether a reload would come back to this game."""
        return not self._session.problem

    def report_storage(self, problem: str) -> None:
        """Hear why the browser cannot keep the journal, or "" once it can."""
        self._session.report_storage(problem)
