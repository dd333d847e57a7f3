import streamlit as st

from semisum.ui import server

# `streamlit run` first imports this file to find the server, then runs it as the Label page.
if __name__ == "__main__":
    from semisum.ui import label

    label.show()
else:
    app = st.App(
        __file__, routes=server.routes(), middleware=server.MIDDLEWARE, lifespan=server.lifespan
    )
