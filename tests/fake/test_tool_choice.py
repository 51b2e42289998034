import pytest

from replay.fake.safe_tools import only_reads
from replay.model import Tool

READ = """
get_order getOrder GetOrder list_orders list_directory search_files read ls orders_list order_get
mcp__store__get_order shop.list_orders github_list_issues Orders-get_order Lights-GetState
get-order get-order_status
"""
MAY_WRITE = """
order_shopping_list email_customer_list orderShoppingList mcp__shop__order_shopping_list
get_rid_of_orders
get_and_delete list_purge list_rotate email_list process_list flag_read print_view
order_get_well_card email_search_results list_item_for_sale search_replace mcp__get__tidy
delete.list get_删除 order-shopping-list email-search-results Delete-get_order Orders-get_and_pay
"""


@pytest.mark.parametrize("name", [*READ.split(), *MAY_WRITE.split()])
def test_a_name_must_begin_with_a_verb_that_reads(name):
    assert only_reads(Tool(name, "", {})) == (name in READ.split())


@pytest.mark.parametrize(
    ("tool", "reads"),
    [
        (Tool("get_job", "Returns the next job.", {}), True),
        (Tool("get_job", "Removes the next job from the queue.", {}), False),
        (Tool("run_query", "", {}, read_only=True), True),
        (Tool("delete_order", "", {}, read_only=True), False),
        (Tool("get_order", "", {}, read_only=False), False),
    ],
)
def test_a_tool_that_contradicts_itself_is_not_called(tool, reads):
    assert only_reads(tool) == reads
