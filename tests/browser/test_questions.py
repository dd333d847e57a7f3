import openpyxl
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg

from semisum.formats.documents.plain import from_text
from semisum.project import demos
from tests.browser.driver import choose, download, eventually, place, press, saved, visit
from tests.browser.test_pages import MARKUP
from tests.conftest import labeled
from tests.test_questions import LEASES


def add(page, line):
    page.get_by_role("button", name="Questions").click()
    page.get_by_label("Add a question", exact=True).fill(line)
    page.keyboard.press("Enter")


def asks(page, name):
    expect(page.locator(".prompt")).to_contain_text([f"“{name}”"])


def test_a_typed_line_is_a_question_and_one_key_switches(page, project, show):
    show()
    (summary,) = press(page, "y")
    saved(page)
    add(page, "Cost: what things cost")
    asks(page, "Cost")
    (cost,) = press(page, "n")
    page.keyboard.type("qyyy")  # these were meant for a sentence that was not shown yet
    asks(page, "Summary")
    page.reload()
    asks(page, "Summary")
    press(page, "q")
    asks(page, "Cost")
    assert project.question("Cost").description == "what things cost"
    assert labeled(project) == [(*summary, True)]
    assert labeled(project.question("Cost")) == [(*cost, False)]
    visit(page, "Review")
    expect(page.get_by_role("combobox", name="Question")).to_have_value("Cost")


def test_back_and_forward_return_to_the_question_that_was_open(page, server, project):
    project.file.add(demos.sample_documents())
    project.question("Cost").description = "what things cost"
    page.goto(f"{server.url}/Review?project={project.path.stem}&question=Summary")
    box = page.get_by_role("combobox", name="Question")
    choose(page, "Question", "Cost")
    page.wait_for_url("**question=Cost*")
    page.get_by_text("History", exact=True).click()  # Streamlit sends the first address again
    expect(page.get_by_text("Nobody has labeled yet")).to_be_visible()
    expect(box).to_have_value("Cost")
    visit(page, "Label")
    asks(page, "Cost")
    press(page, "q")
    asks(page, "Summary")

    page.go_back()
    expect(page.get_by_text("Nobody has labeled yet")).to_be_visible()
    expect(box).to_have_value("Cost")
    page.go_forward()
    asks(page, "Summary")


def test_rename_and_delete(page, project, show):
    project.question("Cost").description = "what it costs"
    show()
    page.get_by_role("button", name="Questions").click()
    page.get_by_role("button", name="Rename this question").click()
    page.get_by_label("New name").fill(name := MARKUP[:60].strip())
    page.get_by_role("button", name="Rename", exact=True).click()
    asks(page, name)
    page.get_by_role("button", name="Questions").click()
    page.get_by_role("button", name="Delete this question").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.locator(".prompt")).to_contain_text(["in the summary?"])
    assert project.questions() == ["Cost"]


def test_a_key_in_a_dialog_labels_nothing_behind_it(page, project, show):
    project.question("Cost").description = "what it costs"
    show()
    page.get_by_role("button", name="Questions").click()
    page.get_by_role("button", name="Delete this question").click()
    warning = page.get_by_text("This cannot be undone")
    warning.click()
    page.keyboard.press("n")
    page.get_by_test_id("stDialog").get_by_role("button", name="Close").click()
    expect(warning).to_have_count(0)
    (at,) = press(page, "y")
    saved(page)
    assert labeled(project) == [(*at, True)]


def test_from_typed_questions_to_a_corrected_spreadsheet(page, server, project):
    project.file.add(from_text(id, text) for id, text in LEASES.items())
    page.goto(f"{server.url}/Summaries?project={project.path.stem}")
    for line, name in [("Rent: rent", "Rent"), ("dogs", "dogs")]:
        add(page, line)
        expect(page.locator("thead .chosen")).to_contain_text(name)
    assert project.questions() == ["Rent", "dogs"]  # the unused one has given way

    wrong = page.locator("td:nth-child(2) > ul li", has_text="£700")
    wrong.get_by_role("button", name="No").click()
    expect(wrong).to_have_class("out")
    assert (labeled(project), labeled(project.question("dogs"))) == ([("b", 1, False)], [])
    with page.expect_download() as started:
        page.get_by_role("button", name="Download").click()
    sheet = openpyxl.load_workbook(started.value.path().open("rb")).worksheets[0]
    header, *rows = sheet.values
    assert header[1:3] == ("Rent", "dogs") and "£700" not in str(rows)
    wrong.get_by_role("button", name="No").click()
    eventually(lambda: labeled(project), [])


def test_sort_filter_and_follow_a_cell(page, server, project):
    project.file.add(from_text(id, text) for id, text in LEASES.items())
    pets = project.question("Pets")
    pets.description = "dogs"
    for id in LEASES:
        if id != "b":
            pets.label(id, 2, True)
        if id == "c":
            pets.label(id, 1, True)
        pets.leave_rest_out(id)
    page.goto(f"{server.url}/Summaries?project={project.path.stem}&question=pets")
    names = page.locator("tbody th")
    choose(page, "Order", "Most first")
    expect(names).to_contain_text(["cOpen", "aOpen", "bOpen"])
    choose(page, "Show", "Nothing found")
    expect(names).to_have_text(["bOpen"])
    choose(page, "Show", "Something found")
    choose(page, "File", "Table: CSV")
    assert download(page, "Download").read_text("utf-8").count("The walls are white.") == 2
    page.locator("td:nth-child(3) a", has_text="Dogs are not").click()
    asks(page, "Pets")
    assert place(page) == ("a", 2)
    page.go_back()
    expect(names).to_contain_text(["cOpen", "aOpen"])


def test_what_several_documents_say_is_counted_once(page, server, project):
    texts = [f"{text} No dogs may live in the flat." for text in LEASES.values()]
    project.file.add(from_text(str(n), text) for n, text in enumerate(texts))
    project.description = "dogs in the flat"
    page.goto(f"{server.url}/Summaries?project={project.path.stem}")
    choose(page, "View", "Across documents")
    point = page.locator(".points > section", has_text="No dogs may live")
    expect(point.locator("b")).to_have_text("3 documents")
    point.get_by_role("button", name="Yes").first.click()
    eventually(lambda: [label for *_, label in labeled(project)], [True])


def test_a_line_that_is_there_opens_its_question_and_another_is_refused(page, project, show):
    project.question("Cost").description = "what things cost"
    show()
    add(page, "Cost: what things cost")
    asks(page, "Cost")
    page.reload()
    add(page, "Cost: the price")
    expect(page.get_by_test_id("stToast")).to_contain_text("already")
    assert project.question("Cost").description == "what things cost"


def test_a_control_counts_when_its_value_comes_with_a_fragments_message(page, project, show):
    fragments = []

    def as_a_fragments(data):
        """Streamlit's page does this now and then. Here it happens to every control."""
        message = BackMsg.FromString(data)
        if message.rerun_script.fragment_id:
            fragments.append(message.rerun_script.fragment_id)
        elif fragments and message.HasField("rerun_script"):
            message.rerun_script.fragment_id = fragments[-1]
        return message.SerializeToString()

    def intercept(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda data: server.send(as_a_fragments(data)))

    page.route_web_socket("**/_stcore/stream", intercept)
    show()
    press(page, "y")
    saved(page)
    page.get_by_label("Your name").fill("Ann")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Is it yours?")).to_be_visible()
    add(page, "Cost: what things cost")
    asks(page, "Cost")
    choose(page, "Question", "Summary")
    asks(page, "Summary")
    choose(page, "Project", "Demo: Everyday documents")
    expect(page.get_by_role("button", name="Try real papers")).to_be_visible()
